// The question box.

import { call, matterPath } from "./api.js";
import { make } from "./elements.js";
import { attempt, valuesOf } from "./forms.js";
import { withNames } from "./picker.js";

const boxOf = (element) => element.closest("#question-box");

async function ask(form) {
  const { question, scope, documents = [] } = valuesOf(form);
  if (!question) throw new Error("Type a question first.");
  if (scope === "chosen" && !documents.length) {
    form.querySelector(".question-choice").open = true;
    throw new Error("Choose at least one contract, or ask the whole room.");
  }
  const wait = form.querySelector(".question-wait");
  const bar = make("progress", { ariaHidden: "true" });
  wait.replaceChildren(bar, "Reading the documents, then checking the answer against them…");
  try {
    const body = { question, documents: scope === "chosen" ? documents : [] };
    const { id } = await call("POST", `${matterPath}/questions`, body);
    location.assign(`${matterPath}/ask/${id}`);
  } catch (error) {
    throw new Error(withNames(error.message, form));
  } finally {
    wait.replaceChildren();
  }
}

function showScope() {
  const form = document.getElementById("question-box");
  if (form) form.dataset.scope = form.elements.scope.value;
}

document.addEventListener("submit", (event) => {
  const form = boxOf(event.target);
  if (!form) return;
  event.preventDefault();
  attempt(form, () => ask(form));
});

document.addEventListener("keydown", (event) => {
  const form = event.target.name === "question" && boxOf(event.target);
  if (!form || event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  form.requestSubmit();
});

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-example]")) return;
  target.form.elements.question.value = target.textContent;
  target.form.requestSubmit();
});

document.addEventListener("change", showScope);
addEventListener("pageshow", showScope);
