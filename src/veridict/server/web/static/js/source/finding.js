// Finding words in the whole document, most of which is not in the page.

import { request } from "../api.js";
import { number } from "../wording.js";

const PAUSE_MS = 200;

export function offerFinding(viewer) {
  const box = viewer.root.querySelector(".source-find");
  const [input, status] = box.children;
  const steps = box.querySelectorAll("[data-step]");
  let found = { query: "", spans: [], more: false };
  let current = 0;
  let timer;

  function show() {
    const { query, spans, more } = found;
    const count = `${current + 1} of ${number(spans.length)}${more ? "+" : ""}`;
    status.textContent = spans.length ? count : query && "No match";
    for (const button of steps) button.hidden = spans.length < 2;
    const marks = spans.map((span) => ({ ...span, kind: "source-match" }));
    viewer.markMatches(spans.length ? [...marks, { ...spans[current], kind: "source-current" }] : []);
    if (spans.length) viewer.reveal(spans[current]);
  }

  async function search() {
    clearTimeout(timer);
    const query = input.value.trim();
    try {
      const url = `${viewer.url}/matches?${new URLSearchParams({ q: query })}`;
      const answer = query ? await (await request(url)).json() : { spans: [] };
      if (query !== input.value.trim() || query === found.query) return;
      found = { query, ...answer };
    } catch (error) {
      found = { query: "", spans: [] };
      show();
      return Object.assign(status, { textContent: "Could not search", title: error.message });
    }
    const { topOffset } = viewer;
    current = Math.max(found.spans.findIndex(({ start }) => start >= topOffset), 0);
    show();
  }

  function move(by) {
    if (found.query !== input.value.trim()) return search();
    current = (current + by + found.spans.length) % found.spans.length || 0;
    show();
  }

  input.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(search, PAUSE_MS);
  });
  input.addEventListener("keydown", (event) => {
    if (event.key === "Enter") move(event.shiftKey ? -1 : 1);
    if (event.key !== "Escape") return;
    event.preventDefault();
    viewer.focus();
  });
  for (const button of steps) button.addEventListener("click", () => move(Number(button.dataset.step)));

  // The browser's own search would say that words are absent when they are only not loaded.
  const isOurs = () => !viewer.root.closest("#dock") || viewer.root.contains(document.activeElement);
  const takeOver = (event) => {
    if (event.key !== "f" || !(event.ctrlKey || event.metaKey) || !isOurs()) return;
    event.preventDefault();
    input.focus();
    input.select();
  };
  document.addEventListener("keydown", takeOver, { signal: viewer.signal });
}
