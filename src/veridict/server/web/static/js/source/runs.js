// Between places in the page and offsets in the document's text.
//
// A run is an element that holds the text from its data-at on. Offsets count code points, as the
// server does; the DOM counts UTF-16 units.

export const lengthOf = (text) => [...text].length;
export const unitsIn = (text, points) => [...text].slice(0, Math.max(points, 0)).join("").length;
export const overlaps = (one, other) => one.start < other.end && other.start < one.end;

export function runsIn(element) {
  return [...element.querySelectorAll("[data-at]")].map((node) => {
    const [start, text] = [Number(node.dataset.at), node.textContent];
    return { node, text, start, end: start + lengthOf(text) };
  });
}

/** Where a range begins and ends among the runs, or null if it holds none of their text. */
export function spanOf(range, runs) {
  const held = runs
    .filter((run) => range.intersectsNode(run.node))
    .map((run) => ({
      start: offsetIn(run, range.startContainer, range.startOffset) ?? run.start,
      end: offsetIn(run, range.endContainer, range.endOffset) ?? run.end,
    }))
    .filter(({ start, end }) => start < end);
  if (!held.length) return null;
  // Only its two ends count: a margin note between them may stand later in the text.
  const [first, last] = [held[0], held.at(-1)];
  return { start: Math.min(first.start, last.start), end: Math.max(first.end, last.end) };
}

function offsetIn(run, node, offset) {
  if (!run.node.contains(node)) return null;
  const before = new Range();
  before.setStart(run.node, 0);
  before.setEnd(node, offset);
  return run.start + lengthOf(before.toString());
}

/** The span's words without the white space around them. Null if the runs lack some, or it has none. */
export function wordsOf({ start, end }, runs) {
  let [text, reached] = ["", start];
  for (const run of runs.toSorted((one, other) => one.start - other.start)) {
    if (run.start > reached || run.end <= reached || reached >= end) continue;
    text += [...run.text].slice(reached - run.start, end - run.start).join("");
    reached = run.end;
  }
  if (reached < end || !text.trim()) return null;
  start += text.length - text.trimStart().length;
  return { start, end: start + lengthOf(text.trim()), text: text.trim() };
}

/** The range that holds a span, or as much of it as the runs have. */
export function rangeOf(span, runs) {
  const touched = runs.filter((run) => overlaps(run, span));
  if (!touched.length) return null;
  const range = new Range();
  range.setStart(...placeIn(touched[0], span.start));
  range.setEnd(...placeIn(touched.at(-1), span.end));
  return range;
}

function placeIn(run, offset) {
  let units = unitsIn(run.text, offset - run.start);
  const walker = document.createTreeWalker(run.node, NodeFilter.SHOW_TEXT);
  while (walker.nextNode().length < units) units -= walker.currentNode.length;
  return [walker.currentNode, units];
}
