// Saves the deal. Only what was changed here is laid over the stored profile, so that neither a
// field which this form lacks nor a colleague's change is lost.

import { matterPath } from "./api.js";
import { make } from "./elements.js";
import { attempt } from "./forms.js";
import { changeProfile } from "./profile.js";

const DEAL = `${matterPath}/deal`;
const TEXTS = ["name", "structure", "side", "buyer", "buyer_business", "signing", "closing", "as_of", "purchase_price", "materiality", "revenue_column"];
const LISTS = ["subsidiaries", "top_customers", "top_suppliers"];
const BULLET = /^(?:[-–•*·]|\(?\d{1,3}[.)])\s+/;
const FIGURE = /^[$£€]?[\d\s.,]+%?$/;
const MISTAKE = /^body\.(\w+)[^:]*: (?:Input )?(.*)$/;

const form = document.getElementById("deal-form");
const fields = form.elements;
let isSaved = false;

/** As typed, or pasted from a list or a sheet. A comma divides nothing: "Acme, Inc." is one name. */
function namesIn(field) {
  const names = field.value.split(/[\n\t;]/).map((name) => name.trim().replace(BULLET, "").replace(/^["“](.*)["”]$/, "$1"));
  return names.filter((name) => /[\p{L}\p{N}]/u.test(name) && !FIGURE.test(name));
}

function changedFields() {
  const isChanged = (field) =>
    ["checkbox", "radio"].includes(field.type) ? field.checked !== field.defaultChecked : field.value !== field.defaultValue;
  return new Set([...form.querySelectorAll("input, textarea")].filter(isChanged).map(({ name }) => name));
}

function profileOver(stored) {
  const changed = changedFields();
  const isSaid = (...names) => !stored || names.some((name) => changed.has(name));
  const profile = { ...stored };
  for (const name of TEXTS) if (isSaid(name)) profile[name] = fields[name].value.trim() || null;
  for (const name of LISTS) if (isSaid(name)) profile[name] = namesIn(fields[name]);
  if (isSaid("rwi")) profile.rwi = fields.rwi.checked;
  if (isSaid("target", "other_names")) {
    const others = isSaid("other_names") ? namesIn(fields.other_names) : stored.target.slice(1);
    profile.target = [isSaid("target") ? fields.target.value : stored.target[0], ...others];
  }
  if (isSaid("buyer_competes_with", "competes_with_none")) {
    const rivals = namesIn(fields.buyer_competes_with);
    profile.buyer_competes_with = rivals.length || fields.competes_with_none.checked ? rivals : null;
  }
  return profile;
}

/** Puts each of the server's complaints beside its field. False if one belongs to none. */
function showMistakes(message) {
  const mistakes = message.split("\n").map((line) => MISTAKE.exec(line));
  if (!mistakes.every((found) => fields[found?.[1]]?.labels)) return false;
  for (const [, name, words] of mistakes) {
    const note = make("span", { className: "mistake", id: `${name}-mistake` });
    note.textContent = `This ${words}.`;
    fields[name].after(note);
    fields[name].ariaInvalid = "true";
    fields[name].setAttribute("aria-describedby", `${note.id} ${name}-hint`);
    fields[name].closest("details")?.setAttribute("open", "");
  }
  form.querySelector("[aria-invalid]").focus();
  return true;
}

async function save() {
  for (const note of form.querySelectorAll(".mistake")) note.remove();
  for (const field of form.querySelectorAll("[aria-invalid]")) field.ariaInvalid = null;
  try {
    await changeProfile(profileOver);
  } catch (error) {
    if (showMistakes(error.message)) return;
    throw error;
  }
  isSaved = true;
  location.replace(`${DEAL}?saved=true`); // It then shows each date and sum as it was understood.
}

function accept(offer) {
  const { offers: name, into } = offer.dataset;
  // The other names that are suggested for the target can still be chosen instead.
  if (into !== "target" || offer.parentElement.querySelectorAll("button").length === 1) offer.closest(".notice").hidden = true;
  const field = fields[into];
  field.value = into === "target" ? name : [...new Set([...namesIn(field), name])].join("\n");
  field.focus();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(form, save);
});
form.addEventListener("done", () => (isSaved = true));
fields.buyer_competes_with.addEventListener("input", () => (fields.competes_with_none.checked = false));
fields.competes_with_none.addEventListener("change", ({ target }) => {
  if (target.checked) fields.buyer_competes_with.value = "";
});

document.addEventListener("click", ({ target }) => {
  const offer = target.closest("[data-offers]");
  if (offer) accept(offer);
  const input = document.getElementById(target.closest("[data-chooses]")?.dataset.chooses);
  if (!input) return;
  input.value = ""; // Or a file that was refused and then mended would be no change.
  input.click();
});
document.addEventListener("change", ({ target }) => {
  if (target.type === "file" && target.files.length) target.form.requestSubmit();
});
addEventListener("beforeunload", (event) => {
  if (!isSaved && changedFields().size) event.preventDefault();
});
