// The grid from the keyboard and the mouse, and the panel that follows its selection.

import { matterPath } from "../api.js";
import { closeDock } from "../dock.js";
import { openPanel } from "../panel.js";
import { opened, parameters, setOpened } from "./address.js";
import { mark, move, reveal, revealColumn, select, selectCell, selection, table } from "./cursor.js";
import { openMenu } from "./menu.js";
import "./search.js";

const FOLLOW_MS = 120;
const MOVES = {
  ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1],
  PageUp: [-10, 0], PageDown: [10, 0], Home: [0, -Infinity], End: [0, Infinity],
};

const panel = document.getElementById("dock-panel");
let following = null;
let added = null;

function panelUrl(family, { key, nature } = {}, issue = "") {
  const base = `${matterPath}/panel`;
  const contract = `${base}/families/${encodeURIComponent(family)}`;
  if (nature === "provision") return `${contract}/cells/${key}`;
  if (nature === "own") return `${contract}/columns/${key}`;
  if (issue) return `${base}?${new URLSearchParams({ topic: "flag", family_id: family, key: issue })}`;
  if (nature === "action") return `${base}?${new URLSearchParams({ topic: "action", family_id: family })}`;
  return contract;
}

function stopFollowing() {
  clearTimeout(following);
  following = null;
}

function openSelected() {
  stopFollowing();
  const { family, heading, cell } = selection() ?? {};
  if (!family) return;
  setOpened(heading.cellIndex ? `${family}/${heading.dataset.key}` : family);
  openPanel(panelUrl(family, cell.matches(".file") ? {} : heading.dataset, cell.dataset.issue));
}

/** Opens what the address names, even if the filters leave its row out. */
function openNamed() {
  const [family, key = "contract"] = opened()?.split("/") ?? [];
  if (!family) return closeDock();
  select(family, key);
  table()?.focus({ preventScroll: true });
  reveal();
  if (selection()) return openSelected();
  openPanel(panelUrl(family, document.querySelector(`th[data-key="${CSS.escape(key)}"]`)?.dataset));
}

function onKey(event) {
  const step = MOVES[event.key];
  if (step) {
    const far = event.ctrlKey || event.metaKey;
    move(...step.map((n) => (far && n ? n * Infinity : n)));
    if (selection().heading.cellIndex === 0 && step[1]) table().parentElement.scrollLeft = 0;
    reveal();
    stopFollowing();
    if (!panel.hidden) following = setTimeout(openSelected, FOLLOW_MS);
  } else if (event.key === "Enter" || event.key === " ") {
    const { family, heading } = selection() ?? {};
    if (heading && !family) openMenu(heading);
    else openSelected();
  } else return;
  event.preventDefault();
}

document.addEventListener("keydown", (event) => {
  if (event.target !== table() || event.altKey) return;
  // A decision's key must never reach the panel of the cell that was just left.
  if (following && /^[a-z]$/i.test(event.key)) openSelected();
  onKey(event);
});

document.addEventListener("click", ({ target }) => {
  const cell = target.closest("#cells :is(td, th)");
  if (!cell || (cell.dataset.menu && !panel.hidden)) return;
  selectCell(cell);
  openSelected();
});

document.addEventListener("focusin", ({ target }) => {
  if (target !== table() || selection() || !panel.hidden || !target.matches(":focus-visible")) return;
  move(0, 0);
});

// The whole of an answer that its cell cuts short.
document.addEventListener("mouseover", ({ target }) => {
  const text = target.closest("#cells tbody :is(p, b, small)");
  if (text && (text.scrollHeight > text.clientHeight || text.scrollWidth > text.clientWidth)) text.title = text.textContent;
});

document.addEventListener("rendered", ({ target }) => {
  if (target.id !== "grid-sheet") return;
  mark();
  if (added && revealColumn(added)) added = null;
});

document.addEventListener("grid-moved", ({ detail: history }) => {
  if (history === "none") openNamed();
  else if (!panel.hidden) reveal();
});

document.addEventListener("dock-closed", () => {
  stopFollowing();
  setOpened(null);
});

document.getElementById("grid-adding")?.addEventListener("done", ({ detail }) => (added = detail.id));
new ResizeObserver(() => panel.hidden || reveal()).observe(document.getElementById("main"));

const filtered = [...parameters().keys()].find((name) => name.startsWith("is."));
if (opened()) openNamed();
else revealColumn(filtered?.slice("is.".length));
