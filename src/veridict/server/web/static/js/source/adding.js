// Adding the selected words as a provision that the review missed.

import { attempt } from "../forms.js";
import { load } from "../fragments.js";
import { toast } from "../toasts.js";
import { currentSelection, unselect } from "./selection.js";

const LONGEST_QUOTE = 20000;
const CHANGED = "This cell has changed since you chose it, so nothing was added. See above how it stands now, then try again.";

let record = null;

/** The panel records them, so that it knows them for the user's own, and can undo them. */
export function recordAdditionsWith(recorder) {
  record = recorder;
}

/** Gives the function that opens the form. */
export function offerAdding(viewer) {
  const { root } = viewer;
  const [button, dialog, target] = [".source-add", "dialog", ".source-target"].map((name) => root.querySelector(name));
  const form = dialog.querySelector("form");
  const { provision, note } = form.elements;
  let quote = null;
  let looking = null;

  function look() {
    if (provision.value) looking = load(target, `${viewer.url}/provisions/${provision.value}`);
    else target.replaceChildren();
  }

  function open() {
    quote = currentSelection();
    if (quote.end - quote.start > LONGEST_QUOTE) {
      return toast("That is too long for one quote. Select the clause itself, up to about five pages.", { error: true });
    }
    form.querySelector("blockquote").textContent = quote.text;
    form.querySelector(":scope > .notice.error")?.remove();
    const inPanel = document.querySelector("#dock-panel:not([hidden]) [data-provision]")?.dataset.provision;
    if (inPanel) provision.value = inPanel;
    target.replaceChildren();
    look();
    dialog.showModal();
  }

  async function add() {
    if (!(await looking)) return look();
    // What has just arrived may ask whether to replace the cell's evidence.
    if (!form.reportValidity()) return;
    const { topic, family, of, key, seen } = target.firstElementChild.dataset;
    const subject = { topic, family_id: family, document_id: of || null, key };
    const { document_id, start, end } = quote;
    const decision = { ruling: "correct", subject, version: seen, quote: { document_id, start, end } };
    const [name, replaced] = [provision.selectedOptions[0].text, Boolean(form.elements.replace)];
    const wordsFor = ({ row }) => inWords(name, replaced, row?.cells[key]?.found);
    await record({ ...decision, note: note.value.trim() || null }, wordsFor).catch((error) => {
      if (error.fault?.code !== "changed") throw error;
      look();
      throw new Error(CHANGED);
    });
    dialog.close();
    form.reset();
    unselect(viewer);
    viewer.focus();
    await viewer.show(new URL(`${viewer.url}?start=${start}&end=${end}`, location.href));
  }

  root.addEventListener("source-selection", ({ detail }) => {
    button.hidden = !detail;
    root.querySelector(".source-chosen").textContent = detail?.text.slice(0, 300) ?? "";
    if (detail) root.dataset.chosen = "pointer";
    else delete root.dataset.chosen;
  });
  button.addEventListener("click", open);
  provision.addEventListener("change", look);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(form, add);
  });
  return open;
}

function inWords(name, replaced, isInForce) {
  const done = replaced ? `Replaced the evidence for ${name}.` : `Added ${name}.`;
  return isInForce ? done : `${done} It is not a term in force: another document of the contract governs.`;
}
