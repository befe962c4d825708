// The data, and the parts that the panel, the queue and the grid share.
// Text reaches the page only as text nodes, never as markup.

const data = JSON.parse(document.getElementById("data").textContent);
const provisions = new Map(data.provisions.map((provision) => [provision.key, provision]));

// A family is drawn like a document: it is its first one, with the answers now in force.
const families = data.families.map((family, index) => {
  const first = data.rows[family.first - 1];
  const warnings = family.documents.flatMap((number) => data.rows[number - 1].warnings);
  const path = family.documents.map((number) => data.rows[number - 1].path).join("\n");
  return { ...first, ...family, number: `f${index + 1}`, path, warnings, answers: { ...first.answers, ...family.answers } };
});
const rowsByNumber = new Map([...data.rows, ...families].map((row) => [String(row.number), row]));
const documentAt = (path) => data.rows[data.numbers[path] - 1];

function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.flat(2).filter(Boolean));
  return node;
}

const mark = (standing) => element("span", { class: `mark ${standing}` });
const tag = (text) => element("span", { class: "tag" }, text);
const link = (href, text) => element("a", { href, target: "_blank" }, text);
const itemOf = (row, key) => row.answers[key] ?? row.facts[key];
const subjectOf = (row, key) => (provisions.get(key) ?? row.facts[key]).name;
const whyUnmeasured = (answer) => answer.unmeasured.map((doubt) => data.doubts[doubt]).join("; ");

/** A button that opens the panel on a provision or a fact, or with no key on the contract. */
function opener(row, key, attributes, ...children) {
  return element("button", { "data-row": row.number, "data-key": key, ...attributes }, ...children);
}

/** Under a family of several documents, it names the one that it quotes. */
function quoteBlock(owner, quote) {
  const row = documentAt(quote.path);
  const inText = `${row.text_view}#q${quote.start}-${quote.end}`;
  const links =
    row.copy?.endsWith(".pdf") && quote.page
      ? [link(`${row.copy}#page=${quote.page}`, `${quote.citation} in the PDF`), link(inText, "In the text")]
      : [link(inText, quote.citation ? `${quote.citation} in the text` : "In the text")];
  return element("figure", {}, element("blockquote", {}, quote.text), 
    element("figcaption", {}, owner?.documents?.length > 1 && element("span", { class: "quiet" }, row.name), links));
}

// Searching ignores case and accents, and wants every word.

const fold = (text) => text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
const searchWords = (text) => fold(text).split(/\s+/).filter(Boolean);

function remembered(describe) {
  const texts = new WeakMap();
  return (thing) => texts.get(thing) ?? texts.set(thing, fold(describe(thing).join("\n"))).get(thing);
}

const rowText = remembered((row) => [row.name, row.path, row.title, row.facts.parties.text]);
const itemText = remembered((item) => [item.text, ...(item.quotes ?? []).map((quote) => quote.text)]);

function mentions(words, row, items) {
  return words.every((word) => rowText(row).includes(word) || items.some((item) => itemText(item).includes(word)));
}

/** Keeps a table in step with its filters, drawing `step` rows at a time. */
function pagedTable(name, { form, step, select, drawRow, afterDraw = () => {} }) {
  const body = document.querySelector(`#${name}-table tbody`);
  const status = element("span", { role: "status" });
  const more = element("button", {}, "Show more");
  const all = element("button", {}, "Show all");
  document.getElementById(`${name}-pager`).append(status, more, all);
  let selected = [];

  function drawUpTo(count) {
    const rows = document.createDocumentFragment();
    for (const thing of selected.slice(body.rows.length, count)) rows.append(drawRow(thing));
    body.append(rows);
    const [shown, total] = [body.rows.length, selected.length].map((n) => n.toLocaleString("en"));
    status.textContent = selected.length ? `Showing ${shown} of ${total}` : "Nothing to show";
    more.hidden = all.hidden = shown === total;
    afterDraw();
  }

  function refresh() {
    selected = select(Object.fromEntries(new FormData(form)));
    body.replaceChildren();
    drawUpTo(step);
  }

  function extend(count) {
    const firstNew = body.rows.length;
    drawUpTo(count);
    body.rows[firstNew]?.querySelector("button")?.focus();
  }

  more.addEventListener("click", () => extend(body.rows.length + step * 2));
  all.addEventListener("click", () => extend(Infinity));
  form.addEventListener("input", refresh);
  form.addEventListener("submit", (event) => event.preventDefault());
  refresh();
  return { refresh, drawUpTo };
}

// Paper cannot be unfolded, so everything folded is opened for printing.
addEventListener("beforeprint", () => {
  const folded = document.querySelectorAll("main details:not([open])");
  const setOpen = (open) => folded.forEach((details) => (details.open = open));
  setOpen(true);
  addEventListener("afterprint", () => setOpen(false), { once: true });
});

