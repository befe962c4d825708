// The drafting form: its fields become a request, and a refusal is told by the fields' labels.

import { call, matterPath } from "./api.js";
import { attempt, valuesOf } from "./forms.js";
import { withNames } from "./picker.js";

const MISTAKE = /^body\.([\w.]+): (.*)$/gm;

function requestOf(form) {
  // Rows come and go, so they get their places only now.
  form.querySelectorAll("[data-party]").forEach((row, at) => {
    for (const input of row.querySelectorAll("[data-key]")) input.name = `parties.${at}.${input.dataset.key}`;
  });
  const request = { parties: [] };
  for (const [name, value] of Object.entries(valuesOf(form))) {
    const steps = name.split(".");
    const last = steps.pop();
    steps.reduce((table, step) => (table[step] ??= {}), request)[last] = value;
  }
  if (request.confidential?.notes) request.confidential.notes = request.confidential.notes.split("\n").filter((line) => line.trim());
  return { ...request, client: request.parties[0]?.name };
}

function explain(message, form) {
  const lines = message.replace(MISTAKE, (_, name, cause) => {
    const field = form.elements[name === "client" ? "parties.0.name" : name];
    const label = field?.closest?.("label")?.firstElementChild.textContent;
    if (!label) return cause;
    field.ariaInvalid = "true";
    return `${label}: ${field.value.trim() ? (field.dataset.refusal ?? cause) : "fill this in"}.`;
  });
  return withNames([...new Set(lines.split("\n"))].join("\n"), form);
}

async function order(form) {
  for (const field of form.querySelectorAll("[aria-invalid]")) field.ariaInvalid = null;
  const unchosen = form.querySelector("[data-needs-one]:not(:has(:checked))");
  if (unchosen) throw new Error(unchosen.dataset.needsOne);
  try {
    const { id } = await call("POST", `${matterPath}/drafts`, requestOf(form));
    location.assign(`${matterPath}/drafts/${id}`);
  } catch (error) {
    throw new Error(explain(error.message, form));
  }
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.id !== "draft-form") return;
  event.preventDefault();
  attempt(form, () => order(form));
});

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-add-party]")) {
    const parties = document.getElementById("parties");
    parties.append(document.getElementById("party").content.cloneNode(true));
    parties.lastElementChild.querySelector("input").focus();
  } else if (target.matches("[data-remove-party]")) {
    target.form.querySelector("[data-add-party]").focus();
    target.closest("[data-party]").remove();
  } else if (target.matches("#draft a[data-source]")) {
    // The dock narrows the paper, which would push the paragraph out of sight.
    requestAnimationFrame(() => target.parentElement.scrollIntoView({ block: "nearest" }));
  }
});
