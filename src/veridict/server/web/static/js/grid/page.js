// The grid, from the keyboard and the mouse.

import { go, opened, parameters } from "./address.js";
import { isInLastRow, mark, move, reveal, revealColumn, selectCell, selection, table } from "./cursor.js";
import { follow, isPanelOpen, openNamed, openSelected } from "./evidence.js";
import { openMenu } from "./menu.js";
import "./search.js";

const STATE_OF = "is.";
const MOVES = {
  ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1],
  PageUp: [-10, 0], PageDown: [10, 0], Home: [0, -Infinity], End: [0, Infinity],
};

let added = null;

async function step([down, right], { ctrlKey, metaKey, repeat }) {
  const next = document.querySelector(".pager [rel=next]");
  if (down > 0 && next && !repeat && isInLastRow()) {
    if (!(await go(next.search))) return;
    move(-Infinity, 0);
    move(1, 0);
  } else {
    move(...[down, right].map((n) => ((ctrlKey || metaKey) && n ? n * Infinity : n)));
  }
  if (right && selection().heading.cellIndex === 0) table().parentElement.scrollLeft = 0;
  reveal();
  follow();
}

document.addEventListener("keydown", (event) => {
  const isEnter = event.key === "Enter" || event.key === " ";
  if (event.target !== table() || event.altKey || !(isEnter || event.key in MOVES)) return;
  event.preventDefault();
  const { cell } = selection() ?? {};
  if (!isEnter) step(MOVES[event.key], event);
  else if (cell?.dataset.menu) openMenu(cell);
  else openSelected();
});

document.addEventListener("click", ({ target }) => {
  const cell = target.closest("#cells tbody :is(td, th)");
  if (!cell) return;
  selectCell(cell);
  openSelected();
});

document.addEventListener("focusin", ({ target }) => {
  if (target === table() && !selection() && !isPanelOpen() && target.matches(":focus-visible")) move(0, 0);
});

// The whole of an answer that its cell cuts short.
document.addEventListener("mouseover", ({ target }) => {
  const text = target.closest("#cells tbody :is(p, b, small)");
  const isCut = text && (text.scrollHeight > text.clientHeight || text.scrollWidth > text.clientWidth);
  if (isCut) text.title = text.textContent;
});

document.addEventListener("rendered", ({ target }) => {
  if (target.id !== "grid-sheet") return;
  // A decision can give its contract another place in the order.
  if (mark() && isPanelOpen()) reveal();
  if (added && revealColumn(added)) added = null;
});

document.addEventListener("grid-moved", ({ detail: history }) => {
  if (history === "none") openNamed();
  else if (isPanelOpen()) reveal();
});

document.getElementById("grid-adding")?.addEventListener("done", ({ detail }) => (added = detail.id));

const filtered = [...parameters().keys()].find((name) => name.startsWith(STATE_OF));
if (opened()) openNamed();
else revealColumn(filtered?.slice(STATE_OF.length));
