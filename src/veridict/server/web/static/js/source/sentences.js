// Selecting without a pointer, a sentence at a time.

import { lengthOf, rangeOf, wordsOf } from "./runs.js";
import { currentSelection, unselect } from "./selection.js";

const segmenter = new Intl.Segmenter("en", { granularity: "sentence" });
// In characters. A longer sentence is taken in pieces.
const REACH = 2000;

/** `add` is called for Enter on a selection. */
export function offerSentences(viewer, add) {
  const { scroller, root } = viewer;
  let pending = Promise.resolve();

  /** The sentence that holds the offset or, if that is white space, the nearest in a direction. */
  async function sentenceAt(offset, direction = 1) {
    const { parts } = viewer;
    const near = { start: Math.max(offset - REACH, 0), end: Math.min(offset + REACH, root.dataset.length) };
    await Promise.all(parts.all.filter((part) => part.start < near.end && near.start < part.end).map((part) => parts.load(part)));
    const around = wordsOf(near, parts.runs);
    let start = around?.start;
    const sentences = [...segmenter.segment(around?.text ?? "")].map(({ segment }) => {
      const sentence = { start, end: start + lengthOf(segment.trimEnd()) };
      start += lengthOf(segment);
      return sentence;
    });
    const worded = sentences.filter((each) => each.start < each.end);
    return direction > 0 ? worded.find(({ end }) => end > offset) : worded.findLast((each) => each.start <= offset);
  }

  function select(span) {
    const range = span && rangeOf(span, viewer.parts.runs);
    if (!range) return;
    getSelection().setBaseAndExtent(range.startContainer, range.startOffset, range.endContainer, range.endOffset);
    // At once, so that the next key builds on it.
    document.dispatchEvent(new Event("selectionchange"));
    root.dataset.chosen = "keys";
  }

  async function step(down, extend) {
    const { start, end } = currentSelection();
    const next = await (down ? sentenceAt(end) : sentenceAt(start - 1, -1));
    if (!next) return;
    select(extend ? { start: Math.min(start, next.start), end: Math.max(end, next.end) } : next);
    if (!viewer.isInView(next) || !viewer.isInView({ start: next.end - 1 })) await viewer.reveal(next);
  }

  function actionFor({ key, shiftKey }) {
    if (key === "Enter") return async () => (currentSelection() ? add() : select(await sentenceAt(viewer.focusOffset)));
    if (key === "Escape" && currentSelection()) return () => unselect(viewer);
    const isStepping = root.dataset.chosen === "keys" && ["ArrowDown", "ArrowUp"].includes(key);
    return isStepping ? () => currentSelection() && step(key === "ArrowDown", shiftKey) : null;
  }

  scroller.addEventListener("keydown", (event) => {
    const action = event.target === scroller && actionFor(event);
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    pending = pending.then(action);
  });
}
