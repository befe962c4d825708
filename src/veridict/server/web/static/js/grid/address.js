// The view is the page's address. Going to another renders the grid's regions again, with no reload.

import { announce, fetchFragment } from "../fragments.js";
import { onEvent } from "../live.js";
import { refresh } from "../regions.js";
import { toast } from "../toasts.js";

const sheet = () => document.getElementById("grid-sheet");
const shownQuery = () => new URL(sheet().dataset.src, location.href).search;

let going = null;

/** The parameters of the view that is shown, or of the one on its way. */
export function parameters() {
  return new URLSearchParams(going?.query ?? shownQuery());
}

/** `history` is "push", "replace", or "none" when the browser has moved already. True once shown. */
export async function go(query, history = "push") {
  going?.controller.abort();
  const own = (going = { query, controller: new AbortController(), missedEvents: false });
  sheet().ariaBusy = "true";
  const url = `${location.pathname}?${new URLSearchParams(query)}`;
  const page = await fetchFragment(url, own.controller.signal).catch((error) => error);
  if (own !== going) return;
  going = null;
  sheet().ariaBusy = null;
  if (page instanceof Error) return toast(page.message, { error: true });
  if (!page.getElementById("grid-sheet")) return location.assign(url);
  show(page);
  if (history !== "none") record(history, opened());
  document.dispatchEvent(new CustomEvent("grid-moved", { detail: history }));
  if (own.missedEvents) refresh();
  return true;
}

/** The cell whose panel is open, as "family" or "family/column". */
export function opened() {
  return new URLSearchParams(location.search).get("open");
}

export function setOpened(cell) {
  record("replace", cell);
}

function record(how, cell) {
  const url = new URL(location.pathname + shownQuery(), location.href);
  if (cell) url.searchParams.set("open", cell);
  if (url.href !== location.href) window.history[`${how}State`](null, "", url);
}

function show(page) {
  const focused = document.activeElement;
  const { scrollLeft } = sheet();
  for (const fresh of page.querySelectorAll("main [data-live]")) {
    document.getElementById(fresh.id).replaceWith(fresh);
  }
  sheet().scrollLeft = scrollLeft;
  announce(sheet());
  if (!focused.isConnected) {
    const next = document.getElementById(focused.id) ?? document.getElementById("cells");
    (next ?? document.querySelector("#grid-search input")).focus({ preventScroll: true });
  }
  document.getElementById("grid-status").textContent = document.getElementById("grid-count")?.textContent;
}

onEvent(() => {
  if (going) going.missedEvents = true;
});

addEventListener("popstate", () => go(location.search, "none"));

document.addEventListener("click", (event) => {
  const link = event.target.closest('main a[href^="?"]');
  if (!link || event.defaultPrevented || event.metaKey || event.ctrlKey || event.shiftKey) return;
  event.preventDefault();
  go(link.search);
});
