// What has changed under an open form, term by term, since a short answer does not name them all.

import { fetchFragment } from "../fragments.js";

/** In sentences. None if the server is away, as the answer as it stands is shown in any case. */
export async function differencesFrom(panel) {
  const fresh = (await fetchFragment(panel.dataset.url).catch(() => null))?.firstElementChild;
  const [before, after] = [panel, fresh].map((each) => each?.querySelector("template")?.content);
  const quoteIn = (form) => JSON.stringify({ ...form.querySelector("[value=kept]")?.dataset });
  if (!before || !after?.querySelector("[value=kept]")) return [];
  const said = quoteIn(before) === quoteIn(after) ? [] : ["It has another quote."];
  for (const field of after.querySelectorAll("[data-term]")) {
    const old = before.querySelector(`[data-term=${field.dataset.term}]`);
    if (old && inWords(old) !== inWords(field)) said.push(`${field.dataset.label}: ${inWords(field)}.`);
  }
  return said;
}

function inWords(field) {
  const chosen = [...field.querySelectorAll("[selected], [checked]")].map((each) => (each.closest("label") ?? each).textContent);
  return chosen.join(", ") || field.querySelector("input:not([type=checkbox]), textarea")?.value || "Not stated";
}
