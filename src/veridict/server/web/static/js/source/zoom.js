// How large a document is shown. A narrow viewer starts with the margins out of sight.

const STEPS = [0.5, 0.65, 0.8, 1, 1.25, 1.5, 2, 3];
const WIDEST_PAGE = 920;
// As shares of the page: the paper kept beside the text, and the least that is shown.
const [BESIDE, LEAST] = [0.025, 0.62];

let step = STEPS.indexOf(1);

export class Zoom {
  #viewer;
  #column;

  constructor(viewer) {
    this.#viewer = viewer;
    this.#column = viewer.root.dataset.column.split(" ").map(Number);
    for (const button of this.#buttons) {
      button.addEventListener("click", () => {
        step = Math.min(Math.max(step + Number(button.dataset.zoom), 0), STEPS.length - 1);
        this.#apply();
      });
    }
    const observer = new ResizeObserver(() => this.#apply());
    observer.observe(viewer.scroller);
    viewer.signal.addEventListener("abort", () => observer.disconnect());
    this.#apply();
  }

  /** Across: the middle of the text or, if it does not fit, its left edge. */
  centre() {
    const { scroller } = this.#viewer;
    const [left, right] = this.#column.map((share) => share * scroller.scrollWidth);
    scroller.scrollLeft = Math.min((left + right - scroller.clientWidth) / 2, left - 12);
  }

  get #buttons() {
    return this.#viewer.root.querySelectorAll("[data-zoom]");
  }

  #apply() {
    const { scroller, parts } = this.#viewer;
    const [left, right] = this.#column;
    const shown = Math.min(Math.max(right - left + 2 * BESIDE, LEAST), 1);
    const fit = `${Math.floor(Math.min(scroller.clientWidth / shown, WIDEST_PAGE))}px`;
    const { style } = scroller;
    const isSame = style.getPropertyValue("--fit") === fit && style.getPropertyValue("--zoom") === `${STEPS[step]}`;
    if (isSame || !scroller.clientWidth) return;
    const { element } = parts.at(0.4);
    const eye = scroller.getBoundingClientRect().top + 0.4 * scroller.clientHeight;
    const [before, wasAtTop] = [element.getBoundingClientRect(), !scroller.scrollTop];
    style.setProperty("--fit", fit);
    style.setProperty("--zoom", STEPS[step]);
    const after = element.getBoundingClientRect();
    if (!wasAtTop) scroller.scrollTop += after.top + ((eye - before.top) * after.height) / before.height - eye;
    this.centre();
  }
}
