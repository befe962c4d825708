// The review queue, already in order.

const PRINTED_QUEUE = 500;

const questions = data.queue.map(([number, key]) => {
  const row = data.rows[number - 1];
  return { row, key, item: itemOf(row, key), critical: provisions.get(key)?.critical };
});

function selectQuestions({ search, provision, standing }) {
  const words = searchWords(search);
  const stands = (item) =>
    standing === "open_terms" ? item.terms?.some((term) => term.open) : (item.standing ?? "fact") === standing;
  return questions.filter(
    ({ row, key, item, critical }) =>
      (!provision || provision === key || (provision === "critical" && critical)) &&
      (!standing || stands(item)) &&
      mentions(words, row, [item]),
  );
}

function questionRow({ row, key, item, critical }) {
  const [best, ...others] = item.quotes ?? [];
  return element("tr", {},
    element("th", { scope: "row" },
      opener(row, key, { class: "link" }, subjectOf(row, key)),
      critical && element("span", { class: "tag" }, "moves deals"),
      element("small", { title: row.path }, row.name)),
    element("td", {},
      item.standing && mark(item.standing), " ", item.queued_because,
      (item.summarised || key in row.facts) && element("small", {}, `Read as: ${item.text}`),
      item.standing?.startsWith("perhaps") && item.rivals && element("small", {}, `Language models: ${item.rivals}`),
      (item.terms ?? []).map(({ name, open, rivals }) => open && rivals && element("small", {}, `${name}, by language models: ${rivals}`)),
      item.chance && element("small", {}, `Chance it is there: ${item.chance}`),
      item.unmeasured && element("small", {}, `† Error not measured: ${whyUnmeasured(item)}`)),
    element("td", {}, best ? candidate(row, key, best, others.length) : noCandidate(row)));
}

function candidate(row, key, quote, others) {
  const block = quoteBlock(row, quote);
  if (others) block.lastChild.append(opener(row, key, { class: "link" }, `${others} more`));
  return block;
}

function noCandidate(row) {
  return element("span", { class: "quiet" }, "No passage stood out. ", link(row.text_view, "Open the text"));
}

const queue = pagedTable("queue", { step: 10, select: selectQuestions, drawRow: questionRow });

for (const shortcut of document.querySelectorAll("[data-queue]")) {
  shortcut.addEventListener("click", () => {
    queue.form.reset();
    queue.form.elements.provision.value = shortcut.dataset.queue;
    queue.refresh();
  });
}

addEventListener("beforeprint", () => queue.drawUpTo(PRINTED_QUEUE));
addEventListener("afterprint", queue.refresh);

