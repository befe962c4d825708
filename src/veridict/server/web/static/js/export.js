// Masking, the search for a contract, and its markup, which is made only when it is asked for.

import { whenReady } from "./downloads.js";
import { make } from "./elements.js";
import { attempt } from "./forms.js";
import { turnTo } from "./turning.js";

const TYPING_PAUSE_MS = 200;

let typing;

function applyMasking() {
  const masked = document.getElementById("masked")?.checked;
  for (const link of document.querySelectorAll("main a[data-download]")) {
    const url = new URL(link.href);
    if (masked) url.searchParams.set("masked", "true");
    else url.searchParams.delete("masked");
    link.href = url;
  }
}

async function showMarkup(button) {
  const holder = button.parentElement;
  const { files, remarks } = await (await whenReady(button.dataset.markup)).json();
  for (const link of holder.querySelectorAll("[data-file]")) link.hidden = !files.includes(link.dataset.file);
  for (const remark of files.length || remarks.length ? remarks : ["There is nothing to mark."]) {
    holder.append(make("small", {}, remark));
  }
  if (document.activeElement === button) (holder.querySelector("a:not([hidden])") ?? holder).focus();
  button.remove();
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[data-markup]");
  if (!button) return;
  attempt(button, async () => {
    const label = button.textContent;
    button.textContent = "Preparing…";
    await showMarkup(button).finally(() => (button.textContent = label));
  });
});

document.addEventListener("input", ({ target }) => {
  if (target.id === "masked") applyMasking();
  if (target.id !== "find") return;
  clearTimeout(typing);
  typing = setTimeout(turnTo, TYPING_PAUSE_MS, `?${new URLSearchParams({ q: target.value })}`, "contracts");
});

document.addEventListener("rendered", applyMasking);
// A browser ticks the box again when the reader comes back to the page.
addEventListener("pageshow", () => setTimeout(applyMasking));
