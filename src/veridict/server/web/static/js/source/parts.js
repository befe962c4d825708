// A document's pages, or the stretches of its text, fetched as they come near the view.

import { plainButton } from "../elements.js";
import { errorNotice, fetchFragment } from "../fragments.js";
import { overlaps, runsIn } from "./runs.js";

// Pages that the reader only scrolls past are not worth drawing.
const DWELL_MS = 120;
const MOST_PICTURES = 24;

export class Parts {
  #scroller;
  #url;
  #dress;
  #observer;
  #closed = new AbortController();
  #loaded = new Set();
  #near = new Set();
  #timer;

  /** `dress` is given each part that arrives. */
  constructor(element, url, dress) {
    [this.element, this.#scroller, this.#url, this.#dress] = [element, element.parentElement, url, dress];
    this.all = [...element.querySelectorAll("[data-part]")].map((each) => {
      const { start, end } = each.dataset;
      return { element: each, start: Number(start), end: Number(end), runs: [] };
    });
    const byElement = new Map(this.all.map((part) => [part.element, part]));
    const notice = (entries) => {
      for (const { target, isIntersecting } of entries) {
        this.#near[isIntersecting ? "add" : "delete"](byElement.get(target));
      }
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#near.forEach((part) => this.load(part)), DWELL_MS);
    };
    this.#observer = new IntersectionObserver(notice, { root: this.#scroller, rootMargin: "75% 0px" });
    for (const part of this.all) this.#observer.observe(part.element);
  }

  close() {
    clearTimeout(this.#timer);
    this.#observer.disconnect();
    this.#closed.abort();
  }

  get loaded() {
    return [...this.#loaded].sort((one, other) => one.start - other.start);
  }

  get runs() {
    return this.loaded.flatMap((part) => part.runs);
  }

  holding(offset) {
    return this.all.filter((part) => overlaps(part, { start: offset, end: offset + 1 }));
  }

  /** The part at a height in the view, given as a share of it. */
  at(share) {
    const y = this.#scroller.getBoundingClientRect().top + share * this.#scroller.clientHeight;
    let [low, high] = [0, this.all.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.all[middle].element.getBoundingClientRect().bottom > y) high = middle;
      else low = middle + 1;
    }
    return this.all[low];
  }

  load(part) {
    return (part.loading ??= this.#fetch(part));
  }

  async #fetch(part) {
    const { element } = part;
    const { signal } = this.#closed;
    const fragment = await fetchFragment(`${this.#url}/${element.dataset.part}`, signal).catch((error) => error);
    if (signal.aborted) return;
    this.#keepingPlace(() => {
      element.replaceChildren(fragment instanceof Error ? this.#failure(part, fragment) : fragment);
      element.dataset.loaded = "";
    });
    part.runs = runsIn(element);
    this.#loaded.add(part);
    this.#dress(part);
    this.#dropFarPictures();
  }

  #failure(part, error) {
    const notice = errorNotice(`${error.message} `);
    notice.append(plainButton("Try again", () => (part.loading = this.#fetch(part))));
    return notice;
  }

  /** A part's true height is known only when it arrives, and must not move what is being read. */
  #keepingPlace(change) {
    const inView = [0.3, 0, 1].map((share) => this.at(share));
    const { element } = inView.find((part) => this.#loaded.has(part)) ?? inView[1];
    const before = element.getBoundingClientRect().top;
    change();
    const moved = element.getBoundingClientRect().top - before;
    if (Math.abs(moved) >= 1) this.#scroller.scrollTop += moved;
  }

  #dropFarPictures() {
    const [oldest] = [...this.#loaded].slice(0, -MOST_PICTURES).filter((part) => {
      return part.element.dataset.page && !this.#near.has(part) && !getSelection().containsNode(part.element, true);
    });
    if (!oldest) return;
    this.#keepingPlace(() => {
      oldest.element.replaceChildren(oldest.element.firstElementChild);
      delete oldest.element.dataset.loaded;
    });
    Object.assign(oldest, { loading: null, runs: [] });
    this.#loaded.delete(oldest);
  }
}
