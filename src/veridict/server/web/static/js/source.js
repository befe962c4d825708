// The source viewer, in the dock or as the page itself.

import { showInDock } from "./dock.js";
import { load } from "./fragments.js";
import { Viewer } from "./source/viewer.js";

export { currentSelection } from "./source/selection.js";

let docked = null;
let turn = 0;

/** Shows a source link's document in the dock. Resolves when its quote is in view. */
export async function showSource(address) {
  const url = new URL(address, location.href);
  const container = showInDock("source");
  const own = ++turn;
  if (docked?.url !== url.pathname) {
    docked?.close();
    docked = null;
    if (!(await load(container, `${url.pathname}/viewer`)) || own !== turn) return;
    docked = viewerIn(container);
  }
  await docked?.show(url);
}

/** Null for a file that has no text. */
function viewerIn(container) {
  const root = container.querySelector(".source:has(.source-scroll)");
  return root && new Viewer(root);
}

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[data-source]");
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  await showSource(link.href);
  // By keyboard the dock may be many stops away. From the panel it is near, and has more to say.
  if (!event.detail && !link.closest("#dock")) docked?.focus();
});

document.addEventListener("dock-closed", () => {
  turn++;
  docked?.close();
  docked = null;
  document.getElementById("dock-source").replaceChildren();
});

viewerIn(document.getElementById("main"))?.show(new URL(location.href));
