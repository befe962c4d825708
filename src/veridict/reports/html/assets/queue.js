// The review queue, already in order: what could change the advice, and the rest.

const PRINTED_QUEUE = 500;

function located(point) {
  const row = rowsByNumber.get(point.row);
  return { ...point, row, item: row && point.key && itemOf(row, point.key) };
}

const pointText = remembered(({ title, where, reading, quote, row }) => [title, where, reading, quote?.text, row && rowText(row)]);

function selectPoints(points, { search, provision, standing }) {
  const words = searchWords(search);
  const stands = (item) => (standing === "open_terms" ? item?.terms?.some((term) => term.open) : item?.standing === standing);
  return points.filter(
    (point) =>
      (!provision || provision === point.key || (provision === "critical" && provisions.get(point.key)?.critical)) &&
      (!standing || stands(point.item)) &&
      words.every((word) => pointText(point).includes(word)),
  );
}

function pointRow({ row, key = "", item = {}, title, where, reading, reason, severity, quote }) {
  const aside = (text) => text && element("small", {}, text);
  return element("tr", {},
    element("th", { scope: "row" }, row ? opener(row, key, { class: "link" }, title) : title, severity && tag(severity), aside(where)),
    element("td", {},
      item.standing && mark(item.standing), " ", reason,
      aside((item.summarised || !item.standing) && `Read as: ${reading}`),
      aside(item.gap),
      aside(item.standing?.startsWith("perhaps") && item.rivals && `Language models: ${item.rivals}`),
      (item.terms ?? []).map(({ name, open, rivals }) => aside(open && rivals && `${name}, by language models: ${rivals}`)),
      aside(item.unmeasured && `† Error not measured: ${whyUnmeasured(item)}`)),
    element("td", {}, quote ? quoteBlock(row, quote) : noCandidate(row)));
}

function noCandidate(row) {
  return element("span", { class: "quiet" }, "No passage stood out. ", row && link(row.text_view, "Open the text"));
}

const queueForm = document.getElementById("queue-filters");
const queues = ["queue", "rest"].map((name) => {
  const points = data[name].map(located);
  return pagedTable(name, { form: queueForm, step: name === "queue" ? 10 : 5, select: (filters) => selectPoints(points, filters), drawRow: pointRow });
});

for (const shortcut of document.querySelectorAll("[data-queue]")) {
  shortcut.addEventListener("click", () => {
    queueForm.reset();
    queueForm.elements.provision.value = shortcut.dataset.queue;
    queues.forEach((queue) => queue.refresh());
  });
}

for (const queue of queues) {
  addEventListener("beforeprint", () => queue.drawUpTo(PRINTED_QUEUE));
  addEventListener("afterprint", queue.refresh);
}

