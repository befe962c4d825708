// Forms and buttons that call the API, with no script of their own.
//
//   data-api="POST /matters"    the request; a form's fields become its JSON body, or with
//                               enctype="multipart/form-data" go as they are
//   data-confirm="Delete it?"   asked first
//   data-then="/matters/{id}"   where to go, with fields of the answer; or "reload"; or "stay".
//                               By default the live regions are refreshed.
//   data-done="Saved."          a toast
//
// An empty field is left out. A checkbox is a boolean, and a number a number. A name such as
// "target[]" collects a list. A "done" event carries the answer.

import { call } from "./api.js";
import { errorNotice } from "./fragments.js";
import { refresh } from "./regions.js";
import { toast } from "./toasts.js";

export function valuesOf(form) {
  const values = {};
  for (const field of form.elements) {
    const { name, type, value } = field;
    if (!name || field.matches(":disabled, button")) continue;
    const ticked = !["checkbox", "radio"].includes(type) || field.checked;
    if (name.endsWith("[]")) {
      const list = (values[name.slice(0, -2)] ??= []);
      if (ticked && value.trim()) list.push(value);
    } else if (type === "checkbox") {
      values[name] = field.checked;
    } else if (ticked && value.trim()) {
      values[name] = type === "number" ? Number(value) : value;
    }
  }
  return values;
}

/** Runs `work` once at a time for a form or a button, and shows why it failed. */
export async function attempt(element, work) {
  if (element.ariaBusy === "true") return;
  element.querySelector(":scope > .notice.error")?.remove();
  element.ariaBusy = "true";
  try {
    await work();
  } catch (error) {
    if (!(element instanceof HTMLFormElement)) return toast(error.message, { error: true });
    element.appendChild(errorNotice(error.message)).scrollIntoView({ block: "nearest" });
  } finally {
    element.ariaBusy = null;
  }
}

function send(element, body) {
  const { api, confirm: question, then, done } = element.dataset;
  if (question && !confirm(question)) return;
  attempt(element, async () => {
    const answer = await call(...api.split(" "), body);
    element.dispatchEvent(new CustomEvent("done", { bubbles: true, detail: answer }));
    element.closest("dialog")?.close();
    if (done) toast(done);
    if (then === "reload") return location.reload();
    if (then === "stay") return;
    if (then) return location.assign(then.replace(/{(\w+)}/g, (_, name) => encodeURIComponent(answer[name])));
    element.reset?.();
    await refresh();
  });
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.dataset.api) return;
  event.preventDefault();
  send(form, form.enctype === "multipart/form-data" ? new FormData(form) : valuesOf(form));
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[data-api]");
  if (button) send(button, button.dataset.body && JSON.parse(button.dataset.body));
});
