// The search box narrows the grid as one types. One search is one step of the history.

import { go, parameters } from "./address.js";

const PAUSE_MS = 250;

const form = document.getElementById("grid-search");
const box = form.elements.q;
let timer = null;

function search() {
  clearTimeout(timer);
  timer = null;
  const wanted = parameters();
  const isRefining = wanted.has("q") && box.value.trim() !== "";
  wanted.set("q", box.value);
  wanted.delete("offset");
  return go(wanted, isRefining ? "replace" : "push");
}

box.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(search, PAUSE_MS);
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  await search();
  document.getElementById("cells")?.focus();
});

document.addEventListener("grid-moved", ({ detail: history }) => {
  const isTyping = timer !== null || (document.activeElement === box && history !== "none");
  if (!isTyping) box.value = parameters().get("q") ?? "";
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target.closest("input, textarea, select, dialog")) return;
  event.preventDefault();
  box.select();
});
