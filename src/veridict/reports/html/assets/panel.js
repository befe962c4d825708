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

const decided = (words, stale) => element("p", { class: stale ? "warning" : "decided" }, words);

function noteBlock(row, { title, text, tags = [], quotes = [], decision }) {
  return element("div", { class: "note" },
    element("p", {}, element("b", {}, title), tags.map(tag), text && element("span", {}, text)),
    decision && decided(decision, decision.startsWith("Stale")),
    quotes.map((quote) => quoteBlock(row, quote)));
}

function familyParts(family) {
  const stated = [...provisions.values()].filter(({ key }) => {
    const { standing, amended } = family.answers[key];
    return amended || !["not_found", "perhaps_absent"].includes(standing);
  });
  const line = ({ key, name }) => {
    const { standing, text, amended, decision } = family.answers[key];
    return [opener(family, key, { class: "link" }, name), mark(standing), " ", text, [amended, decision].map((said) => said && element("small", {}, said))];
  };
  return [
    ...Object.entries(family.parts).map(([title, notes]) => part(title, notes.map((note) => noteBlock(family, note)))),
    part("Terms in force", pairs(stated.map(line))),
  ];
}

function sourceLinks(row, key) {
  if (row.documents?.length > 1) return row.documents.map((number) => data.rows[number - 1]).map((each) => link(each.text_view, each.name));
  return [link(row.text_view, key ? row.name : "Open the text"), row.copy && link(row.copy, "Open the original"),
    row.risk && link(row.risk.report, "Open its report")];
}

function answerParts(row, key) {
  const answer = row.answers[key];
  const { standing, quotes = [], terms = [], term_quotes = [], votes = [], lead = 0, lead_needed } = answer;
  const absent = standing === "not_found" || standing === "perhaps_absent";
  const needed = lead_needed === undefined ? "no lead could settle this cell" : `${lead_needed} settles it`;
  const term = ({ name, value, open, agreed, rivals }) => [name, value,
    open && tag("open"),
    agreed && tag("agreed, error not measured"),
    rivals && element("small", {}, `Language models: ${rivals}`)];
  const vote = ([juror, value, weight]) => [juror.includes(":") ? juror : capitalised(juror), `${value.replaceAll("_", " ")}, weight ${weight.toFixed(2)}`];
  return [
    element("p", { class: `verdict ${standing}` }, mark(standing), element("b", {}, data.standings[standing]),
      !answer.gap && (!answer.decision || answer.stale) && element("small", {}, `Chance it is there: ${answer.chance}`)),
    answer.summarised && element("p", { class: "answer" }, answer.text),
    answer.decision && decided(answer.decision, answer.stale),
    [answer.amended && `${answer.amended}.`, answer.queued_because, answer.gap && `${answer.gap}.`].map((said) => said && element("p", {}, said)),
    answer.unmeasured && element("p", {}, element("b", {}, "† Error not measured: "), `${whyUnmeasured(answer)}.`),
    part(absent ? "Nearest candidates" : "What the contract says", quotes.map((quote) => quoteBlock(row, quote))),
    part("History", (row.history?.[key] ?? []).map((note) => noteBlock(row, note))),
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
  const row = rowsByNumber.get(button.dataset.row);
  const { key = "" } = button.dataset;
  const close = element("button", { class: "close", autofocus: "" }, "Close");
  close.addEventListener("click", closePanel);
  const whole = row.documents ? familyParts : contractParts;
  const parts = !key ? whole(row) : key in row.facts ? factParts(row, row.facts[key]) : answerParts(row, key);
  panel.replaceChildren(
    element("header", {}, element("h2", { id: "panel-title" }, key ? subjectOf(row, key) : row.name), close),
    element("div", {},
      provisions.has(key) && element("p", { class: "quiet" }, provisions.get(key).question),
      element("p", { class: "sources" }, sourceLinks(row, key)),
      ...parts,
      part("Warnings", row.warnings.map((warning) => element("p", { class: "warning" }, warning)))),
  );
  panel.scrollTop = 0;
  // A button of the panel itself has just been replaced, so focus returns to the one before it.
  if (!button.isConnected) return;
  panelOpener?.removeAttribute("aria-current");
  panelOpener = button;
  button.setAttribute("aria-current", "true");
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
  holdingStill(panelOpener, () => panel.show());
  panel.querySelector(".close").focus();
  panelOpener.scrollIntoView({ block: "nearest", inline: "nearest" });
});

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && panel.open) closePanel();
});

