// Nothing in the matter is replaced without asking.

import { matterPath } from "../api.js";
import { make } from "../elements.js";
import { fetchFragment } from "../fragments.js";
import { counted, number } from "../wording.js";
import { place } from "./placing.js";

const NAMED = 4;
const dialog = document.getElementById("clash");

/** The uploads that the person agrees to. `coming` are those that are on their way already. */
export async function agreed(files, coming) {
  const listed = (await fetchFragment(`${matterPath}/files/paths`)).querySelectorAll("li");
  const taken = new Set([...[...listed].map((item) => item.textContent), ...coming.map(({ path }) => path)]);
  const { folder, uploads, clashes, beside } = place(files, taken);
  const mayClash = clashes.length || (uploads[0].isRoom && taken.size);
  // Under a hold the server replaces nothing.
  if (!mayClash || "onHold" in document.getElementById("drop").dataset) return uploads;
  const answer = await (clashes.length ? askAboutFiles(clashes, folder, uploads, beside) : askAboutZip(uploads[0].path));
  return { replace: uploads, keep: beside }[answer] ?? [];
}

function askAboutFiles(clashes, folder, uploads, beside) {
  const fresh = uploads.length - clashes.length;
  const more = clashes.length > NAMED ? [`and ${number(clashes.length - NAMED)} more`] : [];
  const isMoved = folder && !uploads[0].path.startsWith(`${folder}/`) && beside[0].path.startsWith(`${folder}/`);
  return ask(
    `The matter already has ${clashes.length === 1 ? "a file of this name" : `${counted(clashes.length, "file")} of these names`}`,
    [...clashes.slice(0, NAMED), ...more],
    "Replace if these are the same files or newer versions: only what has changed is read again. " +
      (isMoved ? `Keep both to add “${folder}” as a folder of its own.` : "Keep both to add them under numbered names.") +
      (fresh ? ` Either way, ${counted(fresh, "new file")} will be added.` : ""),
  );
}

function askAboutZip(name) {
  return ask(
    "Is this zip the data room again?",
    [name],
    "If so, Replace puts its files in place of any of the same name and folder, and adds the new ones. " +
      "If it is an addition, Keep both adds it as a folder of its own.",
  );
}

function ask(title, paths, detail) {
  document.getElementById("clash-title").textContent = title;
  document.getElementById("clash-detail").textContent = detail;
  const items = paths.map((path) => make("li", {}, path));
  document.getElementById("clash-paths").replaceChildren(...items);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}
