// Finds the document that another belongs with, among however many the matter has.

import { call, matterPath } from "../api.js";
import { make } from "../elements.js";

const MOST = 20;

export function offerDocuments(form) {
  const { search } = form.elements;
  const list = form.querySelector("select");
  const status = form.querySelector("[role=status]");

  async function fill() {
    const words = search.value;
    const page = await call("GET", `${matterPath}/families?${new URLSearchParams({ q: words, limit: MOST })}`).catch((error) => error);
    if (words !== search.value) return;
    if (page instanceof Error) return void (status.textContent = page.message);
    const groups = page.items.filter((family) => !family.unreadable).map((family) => groupOf(family, list.dataset.apartFrom));
    list.replaceChildren(...groups.filter((group) => group.children.length));
    if (!list.length) status.textContent = "No other contract matches.";
    else status.textContent = page.total > MOST ? `The first ${MOST} of ${page.total} contracts. Type more to narrow them.` : "";
  }

  search.addEventListener("input", fill);
  fill();
}

function groupOf({ counterparty, title, documents }, apartFrom) {
  const group = make("optgroup", { label: [counterparty, title].filter(Boolean).join(" · ") });
  for (const { id, path } of documents.filter((each) => each.id !== apartFrom)) {
    group.append(Object.assign(new Option(path.split("/").pop(), id), { title: path }));
  }
  return group;
}
