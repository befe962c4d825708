// The words that the reader has selected in a document.

import { spanOf, wordsOf } from "./runs.js";

let current = null;

/** {document_id, start, end, text}, or null. It outlasts a move of the focus to a form. */
export const currentSelection = () => current;

export function followSelection(viewer) {
  const { scroller, signal, root } = viewer;

  function become(words) {
    const next = words && { document_id: viewer.id, ...words };
    if (JSON.stringify(next) === JSON.stringify(current)) return;
    current = next;
    root.dispatchEvent(new CustomEvent("source-selection", { bubbles: true, detail: current }));
  }

  function selected() {
    const selection = getSelection();
    if (!selection.rangeCount || !scroller.contains(selection.anchorNode)) return undefined;
    const { runs } = viewer.parts;
    const span = spanOf(selection.getRangeAt(0), runs);
    return span && wordsOf(span, runs);
  }

  function follow() {
    const words = selected();
    if (words !== undefined) become(words);
  }

  // On a page each word is an element of its own, which a browser would copy as a line.
  function copy(event) {
    const words = selected();
    if (!words) return;
    event.clipboardData.setData("text/plain", words.text);
    event.preventDefault();
  }

  document.addEventListener("selectionchange", follow, { signal });
  document.addEventListener("copy", copy, { signal });
  scroller.addEventListener("source-unselect", () => become(null));
  signal.addEventListener("abort", () => become(null));
}

export function unselect({ scroller }) {
  if (scroller.contains(getSelection().anchorNode)) getSelection().removeAllRanges();
  scroller.dispatchEvent(new Event("source-unselect"));
}
