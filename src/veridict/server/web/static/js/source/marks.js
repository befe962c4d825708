// Highlights: marks in a text, and bands behind the words of a page.

import { make } from "../elements.js";
import { overlaps, unitsIn } from "./runs.js";

const SVG = "http://www.w3.org/2000/svg";
// In heights of the line.
const [SIDE, ABOVE] = [0.08, 0.04];

/** Each mark is {start, end, kind}, where the kind is its class. Later ones lie on top. */
export function paint(part, marks) {
  const own = marks.filter((mark) => overlaps(mark, part));
  if (!part.element.querySelector("svg")) return part.runs.forEach((run) => wrap(run, own));
  for (const band of part.element.querySelectorAll("rect")) band.remove();
  // All are measured before any is drawn, since each change would lay the page out again.
  const bands = own.flatMap((mark) => bandsOf(mark, part.runs));
  for (const { line, left, right, kind } of bands) {
    const height = Number(line.dataset.height);
    const band = document.createElementNS(SVG, "rect");
    band.setAttribute("class", kind);
    band.setAttribute("x", left - SIDE * height);
    band.setAttribute("y", -ABOVE * height);
    band.setAttribute("width", Math.max(right - left, 0) + 2 * SIDE * height);
    band.setAttribute("height", (1 + 2 * ABOVE) * height);
    line.insertBefore(band, line.querySelector("text"));
  }
}

function bandsOf(mark, runs) {
  const bands = new Map();
  for (const run of runs) {
    if (!overlaps(run, mark)) continue;
    const [left, right] = [along(run, mark.start), along(run, mark.end)];
    const line = run.node.parentNode;
    if (left < right) bands.set(line, { line, left, ...bands.get(line), right, kind: mark.kind });
  }
  return [...bands.values()];
}

/** How far along its line an offset stands, within the ink of one word. */
function along({ node, text, start }, offset) {
  const [left, right] = [Number(node.getAttribute("x")), Number(node.dataset.right)];
  const [units, inked] = [unitsIn(text, offset - start), text.trimEnd().length];
  if (!units || units >= inked) return units ? right : left;
  const share = node.getSubStringLength(0, units) / node.getSubStringLength(0, inked);
  return left + (right - left) * (share || units / inked);
}

function wrap(run, marks) {
  const own = marks.filter((mark) => overlaps(mark, run));
  if (!own.length && !run.node.childElementCount) return;
  const letters = [...run.text];
  const edges = own.flatMap(({ start, end }) => [start, end]).filter((at) => run.start < at && at < run.end);
  const cuts = [...new Set([run.start, ...edges, run.end])].sort((one, other) => one - other);
  const pieces = cuts.slice(1).map((end, index) => {
    const piece = { start: cuts[index], end };
    const text = letters.slice(piece.start - run.start, end - run.start).join("");
    const kinds = own.filter((mark) => overlaps(mark, piece)).map((mark) => mark.kind);
    if (!kinds.length) return text;
    return make("mark", { className: kinds.join(" ") }, text);
  });
  run.node.replaceChildren(...pieces);
}
