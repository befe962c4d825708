// The space beside a page, which holds a panel, a source, or both.

const dock = document.getElementById("dock");
let opener = null;

/** Shows "panel" or "source", and gives its element. */
export function showInDock(part) {
  if (!dock.contains(document.activeElement)) opener = document.activeElement;
  const element = document.getElementById(`dock-${part}`);
  dock.hidden = element.hidden = false;
  return element;
}

export function closeDock() {
  if (dock.hidden) return;
  for (const element of [dock, ...dock.querySelectorAll(":scope > div")]) element.hidden = true;
  (opener?.isConnected ? opener : document.getElementById(opener?.id))?.focus();
  dock.dispatchEvent(new CustomEvent("dock-closed", { bubbles: true }));
}

document.getElementById("dock-close").addEventListener("click", closeDock);
document.addEventListener("keydown", (event) => {
  const isForOthers = event.defaultPrevented || document.querySelector("dialog[open]");
  if (event.key === "Escape" && !isForOthers && !event.target.matches("input, textarea")) closeDock();
});
