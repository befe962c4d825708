// One document on show: as pages or as text, at some zoom, with its quote and its matches marked.

import { offerAdding } from "./adding.js";
import { offerFinding } from "./finding.js";
import { paint } from "./marks.js";
import { Parts } from "./parts.js";
import { rangeOf } from "./runs.js";
import { followSelection, unselect } from "./selection.js";
import { offerSentences } from "./sentences.js";
import { Zoom } from "./zoom.js";

// The reader's choice holds from one document to the next.
let preferred = "pages";

export class Viewer {
  #views = {};
  #closed = new AbortController();
  #zoom;
  #quote = null;
  #matches = [];
  #turn = 0;

  constructor(root) {
    this.root = root;
    this.url = root.dataset.url;
    this.id = root.dataset.document;
    this.signal = this.#closed.signal;
    this.scroller = root.querySelector(".source-scroll");
    for (const element of this.scroller.children) {
      this.#views[element.dataset.view] = new Parts(element, this.url, (part) => paint(part, this.#marks));
    }
    this.#use(preferred in this.#views ? preferred : "text");
    this.#zoom = new Zoom(this);
    for (const button of root.querySelectorAll("button[data-view]")) {
      button.addEventListener("click", () => this.#switchTo((preferred = button.dataset.view)));
    }
    root.querySelector(".source-back").addEventListener("click", () => this.reveal(this.#quote));
    if (this.#views.pages) this.#numberPages(root.querySelector(".source-folio input"));
    followSelection(this);
    offerFinding(this);
    if (root.querySelector(".source-add")) offerSentences(this, offerAdding(this));
  }

  close() {
    this.#closed.abort();
    for (const parts of Object.values(this.#views)) parts.close();
  }

  focus() {
    this.scroller.focus({ preventScroll: true });
  }

  /** Highlights the words that a source link names, and brings them into view. */
  async show({ searchParams, href }) {
    const [start, end] = ["start", "end"].map((name) => Number(searchParams.get(name) || NaN));
    const isSound = [start, end].every(Number.isInteger) && 0 <= start && start <= end && end <= this.root.dataset.length;
    const quote = isSound ? { start, end, kind: "source-quote" } : null;
    // A panel that refreshes itself shows the same quote again, which must not cost a selection.
    if (JSON.stringify(quote) !== JSON.stringify(this.#quote)) {
      this.#quote = quote;
      unselect(this);
      this.#repaint();
    }
    this.root.querySelector(".source-astray").hidden = isSound || !searchParams.get("start");
    this.root.querySelector(".source-back").hidden = !isSound;
    this.root.querySelector(".source-whole")?.setAttribute("href", href);
    await (isSound ? this.reveal(this.#quote) : this.parts.load(this.parts.at(0)));
  }

  markMatches(marks) {
    this.#matches = marks;
    this.#repaint();
  }

  /** A span that fits is shown whole, a little above the middle. With `share`, it begins there. */
  async reveal({ start, end }, share) {
    const [own, { parts, scroller }] = [++this.#turn, this];
    start = Math.min(start, this.root.dataset.length - 1);
    const holding = parts.holding(start);
    if (!holding.length) return;
    if (!holding[0].runs.length) this.#scrollTo(holding[0].element);
    await Promise.all([...holding, ...parts.holding(Math.max(start, end - 1))].map((part) => parts.load(part)));
    const rangeTo = (last) => rangeOf({ start, end: Math.max(last, start + 1) }, parts.runs);
    if (own !== this.#turn || !rangeTo(start)) return;
    const [first, whole] = [start, end].map((last) => rangeTo(last).getBoundingClientRect());
    const view = scroller.getBoundingClientRect();
    const above = share === undefined ? Math.max(0.35 * (view.height - whole.height), 40) : share * view.height;
    scroller.scrollTop += first.top - view.top - above;
    this.#zoom.centre();
    const { left } = rangeTo(start).getBoundingClientRect();
    if (left < view.left || left > view.right - 60) scroller.scrollLeft += left - view.left - view.width / 4;
  }

  /** Whether the span's first character is on the screen. */
  isInView({ start }) {
    const box = rangeOf({ start, end: start + 1 }, this.parts.runs)?.getBoundingClientRect();
    const view = this.scroller.getBoundingClientRect();
    return Boolean(box) && box.top >= view.top && box.bottom <= view.bottom - 40;
  }

  /** The first text that can be seen. */
  get topOffset() {
    const { top } = this.scroller.getBoundingClientRect();
    const isBelow = (run) => run.node.getBoundingClientRect().bottom > top + 8;
    const [first, last] = [0, 1].map((share) => this.parts.at(share));
    return ([...first.runs, ...last.runs].find(isBelow) ?? first).start;
  }

  /** What the reader is looking at: the match, the quote, or else the top of the view. */
  get focusOffset() {
    return this.#marks.findLast((mark) => mark.kind !== "source-match" && this.isInView(mark))?.start ?? this.topOffset;
  }

  get #marks() {
    return this.#quote ? [this.#quote, ...this.#matches] : this.#matches;
  }

  #repaint() {
    for (const part of this.parts.loaded) paint(part, this.#marks);
  }

  #scrollTo(element) {
    this.scroller.scrollTop += element.getBoundingClientRect().top - this.scroller.getBoundingClientRect().top;
  }

  #use(view) {
    this.parts = this.#views[view];
    for (const [name, parts] of Object.entries(this.#views)) {
      parts.element.hidden = name !== view;
      this.root.querySelector(`button[data-view="${name}"]`)?.setAttribute("aria-pressed", name === view);
    }
  }

  #switchTo(view) {
    const [start, top] = [this.focusOffset, this.topOffset];
    this.#use(view);
    this.#repaint();
    this.reveal({ start, end: start }, start === top ? 0.05 : undefined);
  }

  #numberPages(input) {
    const pages = this.#views.pages.all;
    const follow = () => {
      if (document.activeElement === input) return;
      const part = this.parts.at(0.4);
      const eye = this.scroller.getBoundingClientRect().top + 0.4 * this.scroller.clientHeight;
      const label = [...part.element.querySelectorAll("[data-folio]")].findLast((each) => each.getBoundingClientRect().top < eye);
      const { page } = (part.element.dataset.page ? part : this.#views.pages.holding(part.start)[0])?.element.dataset ?? {};
      input.value = label?.dataset.folio ?? page ?? input.value;
    };
    this.scroller.addEventListener("scroll", follow, { passive: true });
    input.addEventListener("focus", () => input.select());
    input.addEventListener("change", () => {
      input.value = Math.min(Math.max(parseInt(input.value, 10) || 1, 1), pages.length);
      const page = pages[input.value - 1];
      this.#turn++;
      // A page with no text has no place in the text view, so it is shown as a picture.
      if (page.start === page.end) this.#use("pages");
      if (this.parts.all === pages) this.#scrollTo(page.element);
      else this.reveal(page, 0.08);
    });
  }
}
