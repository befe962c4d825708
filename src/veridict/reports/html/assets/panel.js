// The side panel: all that is known about one cell, or one contract.

const panel = document.getElementById("panel");
let panelOpener = null;

const part = (title, ...content) =>
  content.flat().some(Boolean) ? [element("h3", {}, title), ...content.flat()] : [];

const capitalised = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");

function pairs(entries) {
  const line = ([name, ...value]) => element("tr", {}, element("th", { scope: "row" }, name), element("td", {}, ...value));
  return entries.length > 0 && element("table", { class: "pairs" }, entries.map(line));
}

function answerParts(row, answer) {
  const { standing, quotes = [], terms = [], term_quotes = [], votes = [], lead = 0, lead_needed } = answer;
  const absent = standing === "not_found" || standing === "perhaps_absent";
  const needed = lead_needed === undefined ? "no lead could settle this cell" : `${lead_needed} settles it`;
  const term = ({ name, value, open, agreed, rivals }) => [name, value,
    open && element("span", { class: "tag" }, "open"),
    agreed && element("span", { class: "tag" }, "agreed, error not measured"),
    rivals && element("small", {}, `Language models: ${rivals}`)];
  const vote = ([juror, value, weight]) => [juror.includes(":") ? juror : capitalised(juror), `${value.replaceAll("_", " ")}, weight ${weight.toFixed(2)}`];
  return [
    element("p", { class: `verdict ${standing}` }, mark(standing), element("b", {}, data.standings[standing]),
      element("small", {}, `Chance it is there: ${answer.chance}`)),
    answer.summarised && element("p", { class: "answer" }, answer.text),
    answer.queued_because && element("p", {}, answer.queued_because),
    answer.unmeasured && element("p", {}, element("b", {}, "† Error not measured: "), `${whyUnmeasured(answer)}.`),
    part(absent ? "Nearest candidates" : "What the contract says", quotes.map((quote) => quoteBlock(row, quote))),
    part("Terms", pairs(terms.map(term))),
    part("Also bearing on the terms", term_quotes.map((quote) => quoteBlock(row, quote))),
    part("The jury’s votes", pairs(votes.map(vote)),
      answer.rivals && element("p", {}, `Language models: ${answer.rivals}.`),
      element("p", { class: "quiet" }, `Ahead by ${lead}; ${needed}.`)),
  ];
}

function factParts(row, fact) {
  return [
    element("p", { class: "answer" }, fact.text),
    fact.queued_because && element("p", { class: "warning" }, fact.queued_because),
    fact.quotes.map((quote) => quoteBlock(row, quote)),
  ].flat();
}

function contractParts(row) {
  return [
    pairs([["Title", row.title ?? "No title found"], ["Type", row.contract_type], ["Path", row.path]]),
    ...Object.values(row.facts).map((fact) => part(fact.name, factParts(row, fact))),
  ];
}

function showInPanel(button) {
  const row = data.rows[button.dataset.row - 1];
  const { key } = button.dataset;
  const close = element("button", { class: "close", autofocus: "" }, "Close");
  close.addEventListener("click", closePanel);
  const parts = !key ? contractParts(row) : key in row.facts ? factParts(row, row.facts[key]) : answerParts(row, row.answers[key]);
  panel.replaceChildren(
    element("header", {}, element("h2", { id: "panel-title" }, key ? subjectOf(row, key) : row.name), close),
    element("div", {},
      provisions.has(key) && element("p", { class: "quiet" }, provisions.get(key).question),
      element("p", { class: "sources" }, link(row.text_view, key ? row.name : "Open the text"), row.copy && link(row.copy, "Open the original"),
        row.risk && link(row.risk.report, "Open its report")),
      ...parts,
      part("Warnings on this file", row.warnings.map((warning) => element("p", { class: "warning" }, warning)))),
  );
  panelOpener?.removeAttribute("aria-current");
  panelOpener = button;
  button.setAttribute("aria-current", "true");
  panel.scrollTop = 0;
}

/** The page narrows beside the panel. This keeps what the reader chose where it was. */
function holdingStill(node, change) {
  const before = node.getBoundingClientRect().top;
  change();
  scrollBy(0, node.getBoundingClientRect().top - before);
}

function closePanel() {
  holdingStill(panelOpener, () => panel.close());
  panelOpener.removeAttribute("aria-current");
  panelOpener.focus();
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[data-row]");
  if (!button) return;
  showInPanel(button);
  holdingStill(button, () => panel.show());
  panel.querySelector(".close").focus();
  button.scrollIntoView({ block: "nearest", inline: "nearest" });
});

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && panel.open) closePanel();
});

