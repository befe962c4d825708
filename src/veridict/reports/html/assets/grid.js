// Contracts by provision: marks when every column is shown, words when a few are.

const gridTable = document.getElementById("grid-table");
let columns = [];

const inWords = () => columns.length < provisions.size;

function selectContracts({ search, rows, columns: view, type, provision, standing }) {
  columns = data.provisions.filter(({ group, critical }) => !view || view === group || (view === "critical" && critical));
  drawGridHead();
  const words = searchWords(search);
  const keys = provision ? [provision] : columns.map(({ key }) => key);
  const standings = standing.split(" ");
  return (rows === "families" ? families : data.rows).filter((row) => {
    const answers = keys.map((key) => row.answers[key]);
    return (
      (!type || row.contract_type === type) &&
      (!standing || answers.some((answer) => standings.includes(answer.standing))) &&
      mentions(words, row, answers)
    );
  });
}

const startsGroup = (index) => columns[index].group !== columns[index - 1]?.group;
const edge = (index) => (startsGroup(index) ? "edge" : "");

function drawGridHead() {
  const heading = ({ name, question, critical }, index) =>
    element("th", { scope: "col", title: question, class: `${edge(index)} ${critical ? "critical" : ""}` }, element("span", {}, name));
  gridTable.className = inWords() ? "words" : "marks";
  gridTable.tHead.replaceChildren(element("tr", {}, element("th", { scope: "col" }, "Contract"), columns.map(heading)));
}

function gridCell(row, { key, name }, index) {
  const answer = row.answers[key];
  const summary = `${name}: ${data.standings[answer.standing]}${answer.unmeasured ? ", error not measured" : ""}${answer.decision ? `. ${answer.decision}` : ""}`;
  const text = answer.standing === "perhaps_absent" ? `Not ruled out (${answer.gap ?? answer.chance})` : answer.text;
  const button = opener(row, key, { tabindex: -1, title: summary }, mark(answer.standing),
    inWords() && element("span", { class: "text" }, text));
  const corner = answer.stale ? "stale" : answer.decision ? "ruled" : answer.unmeasured ? "unmeasured" : "";
  return element("td", { class: `${answer.standing} ${edge(index)} ${corner}` }, button);
}

function gridRow(row) {
  const name = opener(row, "", { tabindex: -1, title: row.path },
    element("span", { class: "text" }, row.name),
    row.warnings.length > 0 && tag("warning"),
    inWords() && element("small", {}, row.facts.parties.text.replaceAll("\n", "; ")));
  return element("tr", {}, element("th", { scope: "row" }, name), columns.map((column, index) => gridCell(row, column, index)));
}

/** The grid is one stop for the Tab key. */
function makeTabStop(button) {
  gridTable.querySelector("[tabindex='0']")?.setAttribute("tabindex", -1);
  button?.setAttribute("tabindex", 0);
}

const grid = pagedTable("grid", {
  form: document.getElementById("grid-filters"),
  step: 50,
  select: selectContracts,
  drawRow: gridRow,
  afterDraw: () => makeTabStop(gridTable.querySelector("button")),
});

const MOVES = {
  ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0],
  Home: [0, -Infinity], End: [0, Infinity], PageUp: [-10, 0], PageDown: [10, 0],
};

gridTable.addEventListener("focusin", ({ target }) => makeTabStop(target));
gridTable.addEventListener("keydown", (event) => {
  if (!(event.key in MOVES) || event.altKey || event.metaKey) return;
  event.preventDefault();
  const [down, right] = MOVES[event.key];
  const within = (list, index) => list[Math.max(0, Math.min(list.length - 1, index))];
  const cell = event.target.closest("td, th");
  const rowIndex = cell.parentElement.sectionRowIndex + down;
  const { rows } = gridTable.tBodies[0];
  if (rowIndex >= rows.length) grid.drawUpTo(rowIndex + 50);
  const next = within(within(rows, rowIndex).cells, cell.cellIndex + right).firstChild;
  next.focus();
  if (panel.open) showInPanel(next);
});

addEventListener("beforeprint", () => grid.drawUpTo(Infinity));
addEventListener("afterprint", grid.refresh);
