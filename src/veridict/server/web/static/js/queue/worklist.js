// Working through a list, with the item that the user is on open in the dock.

import { closeDock } from "../dock.js";
import { onEvent } from "../live.js";
import { pause } from "../pause.js";
import { toast } from "../toasts.js";
import { addressOf, fetchAround, fetchListing, isFinished, lineOf, lines, place, replaceListing } from "./listing.js";

/** A key that comes sooner than this after an item came up by itself was meant for the last one. */
const GLANCE_MS = 350;
/** While a key is held, items go by unopened. */
const PASSING_MS = 120;
const LIVE_PAUSE_MS = 400;
const DOCK_COVERS_THE_LIST = "(width < 1100px)";

export class Worklist {
  /** The key of the item that the user is on. */
  current = null;
  #seen = false;
  #visits = 0;
  #work = Promise.resolve();
  #isStale = false;
  #open;

  /** `open(url)` shows an item, and resolves to whether it did. `events` change the list. */
  constructor(open, events) {
    this.#open = open;
    // Each decision queues a refresh, which changes nothing until its report is ready.
    onEvent(({ type, kind }) => events.includes(type) && kind !== "refresh" && this.refresh());
    document.addEventListener("reconnected", () => this.#resume());
    document.addEventListener("dock-closed", () => this.hold());
    document.addEventListener("click", ({ target }) => {
      const line = target.closest("#worklist li[data-key]");
      if (line) this.#select(line.dataset.key);
    });
    this.#arrive();
  }

  /** Whether the current item has been on the screen long enough to be decided. */
  get seen() {
    return this.#seen;
  }

  /** Nothing is decided until an item is shown, or the function that this gives is called. */
  hold() {
    const visit = ++this.#visits;
    this.#setSeen(false);
    return () => visit === this.#visits && this.#setSeen(true);
  }

  /** To the next item for 1, or the previous for -1. */
  step(by, passing = false) {
    const neighbour = this.#neighbour(by);
    if (neighbour) return this.#select(neighbour, { passing });
    const beyond = by > 0 ? place().after : place().before;
    if (beyond && !passing) this.goTo(beyond);
  }

  /** Resolves to whether the list has that item. */
  goTo(key) {
    const release = this.hold();
    return this.#inTurn(() => this.#goTo(key)).finally(release);
  }

  /** After a decision on the current item. `next` gives the key of the one to go to, if any. */
  moveOn(next = () => this.#neighbour(1) ?? place().after) {
    const decided = this.current;
    this.hold();
    return this.#inTurn(async () => {
      await this.#reload();
      if (this.current !== decided) return;
      const key = next();
      if (key && lineOf(key)) this.#select(key, { unasked: true });
      else if (!(key && (await this.#goTo(key)))) await this.#comeRound(decided);
    });
  }

  /** Renders the list again soon, around the same item. */
  async refresh() {
    if (this.#isStale) return;
    this.#isStale = true;
    await pause(LIVE_PAUSE_MS);
    await this.#inTurn(async () => {
      this.#isStale = false;
      // What is shown stays if the server is away. The bar says so.
      await this.#reload().catch(() => {});
      if (!this.current) this.#arrive();
    });
  }

  /** After an outage, which may have left an error in the place of the item. */
  async #resume() {
    await this.refresh();
    const hasFailed = document.querySelector("#dock-panel:not([hidden]) > .error");
    if (hasFailed && lineOf(this.current)) this.#select(this.current, { unasked: true });
  }

  #arrive() {
    const key = [place().at, place().onward].find(lineOf) ?? lines()[0]?.dataset.key;
    if (!key) return;
    const rests = isFinished() && !place().at;
    if (rests || matchMedia(DOCK_COVERS_THE_LIST).matches) lineOf(key).firstElementChild.tabIndex = 0;
    else this.#select(key, { unasked: true });
  }

  #neighbour(by) {
    const all = lines();
    return all[this.current ? all.indexOf(lineOf(this.current)) + by : 0]?.dataset.key;
  }

  #inTurn(task) {
    return (this.#work = this.#work.then(task).catch((error) => toast(error.message, { error: true })));
  }

  async #goTo(key) {
    const fresh = await fetchListing(key);
    if (!fresh.dataset.at) return false;
    replaceListing(fresh, lineOf(this.current));
    this.#select(fresh.dataset.at, { unasked: true });
    return true;
  }

  async #reload() {
    let asked, fresh;
    do fresh = await fetchAround((asked = this.current));
    while (asked !== this.current);
    replaceListing(fresh, lineOf(this.current));
    this.#mark();
  }

  /** At the end of the list: back to what was skipped, or else to rest. */
  async #comeRound(decided) {
    replaceListing(await fetchListing(null, 0));
    const first = lines()[0]?.dataset.key;
    if (first && !isFinished()) {
      if (first !== decided) toast("That was the last. Back to the top of the list.");
      return this.#select(first, { unasked: true });
    }
    this.current = null;
    history.replaceState(null, "", addressOf(null));
    closeDock();
    this.#arrive();
    document.getElementById("main").focus();
  }

  async #select(key, { passing = false, unasked = false } = {}) {
    if (key !== this.current) document.querySelector("#worklist .has-left")?.remove();
    this.current = key;
    const release = this.hold();
    const [visit, line] = [this.#visits, lineOf(key)];
    this.#mark();
    line.firstElementChild.focus({ preventScroll: true });
    line.scrollIntoView({ block: "nearest" });
    if (passing) await pause(PASSING_MS);
    if (visit !== this.#visits) return;
    history.replaceState(null, "", addressOf(key));
    if (!(await this.#open(line.dataset.opensPanel))) return;
    if (unasked) await pause(GLANCE_MS);
    release();
  }

  #setSeen(seen) {
    this.#seen = seen;
    this.#mark();
  }

  #mark() {
    for (const { dataset, firstElementChild: button } of this.current ? lines() : []) {
      const isCurrent = dataset.key === this.current;
      button.tabIndex = isCurrent ? 0 : -1;
      if (isCurrent) button.setAttribute("aria-current", "true");
      else button.removeAttribute("aria-current");
      button.toggleAttribute("data-seen", isCurrent && this.#seen);
    }
  }
}
