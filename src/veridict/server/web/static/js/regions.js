// Parts of a page that keep themselves current.
//
// <div id="x" data-live="report_ready cell_changed"> is rendered again after those events, from the
// page's own URL or its data-src. With an empty data-live, only `refresh` renders it again.

import { announce, fetchFragment, keepUnfolded } from "./fragments.js";
import { onEvent } from "./live.js";
import { pause } from "./pause.js";

const PAUSE_MS = 700;

const stale = new Set();
const unfetched = new Set();
let running = null;

/** Renders the regions with these ids again, or all of them. */
export function refresh(...ids) {
  for (const id of ids.length ? ids : regions().map((region) => region.id)) stale.add(id);
  running ??= drain().finally(() => (running = null));
  return running;
}

function regions() {
  return [...document.querySelectorAll("[data-live]")];
}

async function drain() {
  while (stale.size) {
    const due = regions().filter((region) => stale.has(region.id));
    stale.clear();
    const sourceOf = (region) => region.dataset.src ?? location.href;
    for (const url of new Set(due.map(sourceOf))) {
      // What is shown stays if the server is away. The bar says so.
      const fresh = await fetchFragment(url).catch(() => null);
      for (const region of due.filter((each) => sourceOf(each) === url)) {
        if (!fresh) unfetched.add(region.id);
        swap(region, fresh?.getElementById(region.id));
      }
    }
    if (stale.size) await pause(PAUSE_MS);
  }
}

function swap(region, fresh) {
  if (!fresh || !region.isConnected) return;
  const focused = region.contains(document.activeElement) ? document.activeElement : null;
  if (focused?.matches("textarea, input:not([type=checkbox], [type=radio])") && focused.value) {
    return focused.addEventListener("blur", () => setTimeout(refresh, PAUSE_MS, region.id), { once: true });
  }
  keepUnfolded(region, fresh);
  const { scrollTop, scrollLeft } = region;
  region.replaceWith(fresh);
  Object.assign(fresh, { scrollTop, scrollLeft });
  if (focused?.id) document.getElementById(focused.id)?.focus({ preventScroll: true });
  announce(fresh);
}

document.addEventListener("reconnected", () => {
  if (unfetched.size) refresh(...unfetched);
  unfetched.clear();
});

onEvent(({ type }) => {
  const due = regions().filter((region) => region.dataset.live.split(" ").includes(type));
  if (due.length) refresh(...due.map((region) => region.id));
});
