// The selected cell. It is remembered by its family and column, so it outlasts each new rendering.

const HEADINGS = "";

let spot = null;

export const table = () => document.getElementById("cells");
const headings = () => [...(table()?.rows[0].cells ?? [])];
const rowOf = (family) => [...(table()?.rows ?? [])].find((row) => (row.dataset.family ?? HEADINGS) === family);
export const headingOf = (key) => headings().find((heading) => heading.dataset.key === key);

/** {family, heading, cell}. Null if nothing is selected, or its row or column has gone. */
export function selection() {
  const [row, heading] = [rowOf(spot?.family), headingOf(spot?.key)];
  if (!row || !heading) return null;
  // An unread file has one cell across all the columns.
  const cell = row.cells[Math.min(heading.cellIndex, row.cells.length - 1)];
  return { family: spot.family, heading, cell };
}

export function select(family, key) {
  spot = { family, key, row: 1, column: 0 };
  mark();
}

export function selectCell(cell) {
  select(cell.parentElement.dataset.family ?? HEADINGS, headings()[cell.cellIndex].dataset.key);
}

/** By so many rows and columns, stopping at the edges. */
export function move(down, right) {
  const { rows } = table();
  const within = (n, count) => Math.max(0, Math.min(n, count - 1));
  // When the selected row has left the view, the one that took its place is the next.
  const isGone = !rowOf(spot?.family);
  const row = rows[within((spot?.row ?? 1) + (isGone && down > 0 ? down - 1 : down), rows.length)];
  const column = within((spot?.column ?? 0) + right, headings().length);
  select(row.dataset.family ?? HEADINGS, headings()[column].dataset.key);
}

export function isInLastRow() {
  return selection()?.cell.parentElement.rowIndex === table().rows.length - 1;
}

/** True if the cell is not where it was last marked. */
export function mark() {
  for (const cell of document.querySelectorAll("#cells .selected")) {
    cell.classList.remove("selected");
    cell.removeAttribute("id");
    cell.ariaSelected = null;
  }
  table()?.removeAttribute("aria-activedescendant");
  const { cell, heading } = selection() ?? {};
  if (!cell) return false;
  const hasMoved = spot.row !== cell.parentElement.rowIndex || spot.column !== heading.cellIndex;
  Object.assign(spot, { row: cell.parentElement.rowIndex, column: heading.cellIndex });
  Object.assign(cell, { id: `cell-${spot.row}-${spot.column}`, ariaSelected: "true" });
  cell.classList.add("selected");
  table().setAttribute("aria-activedescendant", cell.id);
  return hasMoved;
}

/** Scrolls just enough for the cell to be clear of the first row and the first column. */
export function reveal({ cell, heading } = selection() ?? {}) {
  if (!cell) return;
  const sheet = table().parentElement;
  const [frame, corner] = [sheet, headings()[0]].map((each) => each.getBoundingClientRect());
  const [across, down] = [heading, cell].map((each) => each.getBoundingClientRect());
  const shift = (before, after) => Math.min(before, Math.max(after, 0));
  const [right, bottom] = [frame.left + sheet.clientWidth, frame.top + sheet.clientHeight];
  if (heading.cellIndex) sheet.scrollLeft += shift(across.left - corner.right, across.right - right);
  if (cell !== heading) sheet.scrollTop += shift(down.top - corner.bottom, down.bottom - bottom + 1);
}

export function revealColumn(key) {
  const heading = headingOf(key);
  if (heading) reveal({ cell: heading, heading });
  return Boolean(heading);
}
