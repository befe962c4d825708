// The correction form. What was typed outlives its panel, until it is saved or cancelled.

import { currentSelection, showSource } from "../source.js";
import { clearAlert } from "./alerts.js";
import { offerDocuments } from "./documents.js";

const CONTROL = ":is(input, select, textarea)";

const drafts = new Map();

export function formOf(panel) {
  return panel.querySelector("form.correction");
}

export function openCorrection(panel) {
  const form = panel.querySelector("template[data-part=form]")?.content.firstElementChild.cloneNode(true);
  if (!form) return;
  form.elements.note.value = panel.querySelector("#panel-note").value;
  form.addEventListener("input", ({ target }) => {
    target.closest("[data-control]")?.classList.add("changed");
    if (target.dataset.shows) showSource(target.dataset.shows);
    drafts.set(panel.dataset.subject, form);
  });
  place(panel, form);
  takeQuote(form, currentSelection());
  if (form.elements.search) offerDocuments(form);
  const starts = ["[type=search]", "[value=selected]:checked", `.open ${CONTROL}`, `[data-control] ${CONTROL}`, ":checked"];
  starts.map((selector) => form.querySelector(selector)).find(Boolean).focus();
}

export function resumeCorrection(panel) {
  const form = drafts.get(panel.dataset.subject);
  if (form && panel.querySelector(".panel-saving")) place(panel, form);
}

export function closeCorrection(panel, form) {
  for (const [subject, draft] of drafts) if (draft === form) drafts.delete(subject);
  const hadFocus = panel.contains(document.activeElement);
  form.remove();
  clearAlert(panel);
  if (hadFocus) panel.querySelector("h2").focus();
}

export function cancelCorrection(panel) {
  closeCorrection(panel, formOf(panel));
  panel.dispatchEvent(new CustomEvent("correction-cancelled", { bubbles: true }));
}

/** The form as the API takes it, with only the terms that were changed. Throws if it says nothing. */
export function correctionIn(form) {
  const given = { note: form.elements.note.value.trim() || null, terms: {} };
  for (const field of form.querySelectorAll("[data-term].changed")) given.terms[field.dataset.term] = valueOf(field);
  const choice = form.querySelector("[name=quote]:checked");
  const isKept = choice?.value === "kept";
  if (choice && (form.dataset.needsQuote || !isKept)) {
    const { document: id, start, end } = choice.dataset;
    if (!id) throw new Error("Select the words in the document, or choose a passage.");
    given.quote = { document_id: id, start: Number(start), end: Number(end) };
  }
  const to = form.querySelector("[data-to]");
  // With a new quote, a value that was left alone is read from that.
  if (to && (!choice || isKept || to.matches(".changed"))) given.to = valueOf(to);
  if (!given.quote && !given.to && !Object.keys(given.terms).length) {
    throw new Error("Nothing has been changed. If the answer is right, cancel and confirm it.");
  }
  return given;
}

/** A refusal that starts with a term's key, under that term's name and with the focus on it. */
export function explained(form, message) {
  const field = [...form.querySelectorAll("[data-term]")].find(({ dataset }) => message.startsWith(`${dataset.term}: `));
  if (!field) return message;
  field.closest("details")?.setAttribute("open", "");
  field.querySelector(CONTROL).focus();
  return field.dataset.label + message.slice(field.dataset.term.length);
}

function place(panel, form) {
  const scroller = panel.querySelector(".panel-scroll");
  scroller.append(form);
  scroller.scrollTop = 0;
}

function valueOf(field) {
  const { control } = field.dataset;
  if (control === "checkboxes") return [...field.querySelectorAll(":checked")].map((box) => box.value);
  const value = field.querySelector(CONTROL).value.trim();
  if (control === "names") return value.split("\n").map((name) => name.trim()).filter(Boolean);
  return value || null;
}

function takeQuote(form, selection) {
  const choice = form?.querySelector("[name=quote][value=selected]");
  if (!choice || !selection) return;
  Object.assign(choice.dataset, { document: selection.document_id, start: selection.start, end: selection.end });
  Object.assign(choice.parentElement.querySelector("q"), { textContent: selection.text, hidden: false });
  choice.checked = true;
  // Whoever selected only to read or to copy must see that the quote has changed.
  choice.parentElement.scrollIntoView({ block: "nearest" });
  choice.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("source-selection", () => takeQuote(formOf(document), currentSelection()));

window.addEventListener("beforeunload", (event) => {
  if (drafts.size) event.preventDefault();
});

// Escape leaves a form in which nothing was typed. It never closes the dock over one.
document.getElementById("dock-panel").addEventListener("keydown", (event) => {
  const panel = event.target.closest(".panel");
  if (event.key !== "Escape" || !panel) return;
  const form = formOf(panel);
  if (!form && event.target.id !== "panel-note") return;
  event.preventDefault();
  if (!form) panel.querySelector("h2").focus();
  else if (drafts.get(panel.dataset.subject) === form) panel.querySelector("[data-does=cancel]").focus();
  else cancelCorrection(panel);
});
