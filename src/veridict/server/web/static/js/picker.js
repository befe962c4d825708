// The picker of contracts and documents (citing/picker.html). What is ticked outlasts a search.

import { load } from "./fragments.js";

const PAUSE_MS = 150;
const UNKNOWN = /^(documents|contracts)\[(\d+)\] is not the id\b.*/s;

const timers = new WeakMap();

const boxesIn = (element) => [...element.querySelectorAll("input[type=checkbox]")];

/** The API knows a document by its place in the list, and a lawyer by its name. */
export function withNames(message, form) {
  return message.replace(UNKNOWN, (whole, list, number) => {
    const box = form.querySelectorAll(`[name="${list}[]"]:checked`)[number - 1];
    const name = box?.closest("label").querySelector(".picker-name").textContent;
    return name ? `“${name}” has left the matter or could not be read. Untick it, then try again.` : whole;
  });
}

async function search(picker, words) {
  const found = picker.querySelector(".picker-found");
  const url = `${picker.dataset.choices}&q=${encodeURIComponent(words)}`;
  keepTicked(picker);
  if (!(await load(found, url))) return;
  const kept = new Set(boxesIn(picker.querySelector(".picker-kept")).map((box) => box.value));
  for (const box of boxesIn(found)) {
    box.name = picker.dataset.name;
    if (kept.has(box.value)) box.closest("label").remove();
  }
  // Below many that are ticked, the new ones would be out of sight.
  const list = found.parentElement;
  list.scrollTop += found.getBoundingClientRect().top - list.getBoundingClientRect().top - list.clientHeight / 3;
}

function keepTicked(picker) {
  const kept = picker.querySelector(".picker-kept");
  for (const box of boxesIn(picker)) {
    const option = box.closest("label");
    if (box.checked) kept.append(option);
    else if (kept.contains(option)) option.remove();
  }
}

function count(picker) {
  const ticked = boxesIn(picker).filter((box) => box.checked).length;
  picker.querySelector(".picker-count").textContent = `${ticked || "None"} chosen`;
}

document.addEventListener("input", ({ target }) => {
  const picker = target.closest(".picker");
  if (!picker) return;
  if (target.type === "search") {
    clearTimeout(timers.get(picker));
    timers.set(picker, setTimeout(search, PAUSE_MS, picker, target.value));
    return;
  }
  // A search that is under way is about to replace the list.
  if (target.closest("[aria-busy=true].picker-found")) keepTicked(picker);
  count(picker);
});

document.addEventListener("click", ({ target }) => {
  const picker = target.dataset.tick && target.closest(".picker");
  if (!picker) return;
  for (const box of boxesIn(picker)) box.checked = target.dataset.tick === "all";
  count(picker);
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches(".picker input[type=search]")) event.preventDefault();
});

// What was ticked or typed before this script loaded, or what going back has restored.
addEventListener("pageshow", () => {
  for (const picker of document.querySelectorAll(".picker")) {
    const { value } = picker.querySelector("input[type=search]");
    if (value) search(picker, value);
    count(picker);
  }
});
