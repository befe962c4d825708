// The keys of a worklist. None acts while the user is typing, or has a dialog or a menu open.

const STEPS = { j: 1, k: -1, ArrowDown: 1, ArrowUp: -1 };

/** `acts` are by key. A key that is held acts once. */
export function bindKeys(worklist, acts) {
  const all = { "?": () => document.getElementById("keys").showModal(), ...acts };
  document.addEventListener("keydown", (event) => {
    const { target, repeat } = event;
    const key = event.key?.length === 1 ? event.key.toLowerCase() : event.key;
    const isChord = event.ctrlKey || event.metaKey || event.altKey;
    const isTaken = target.closest("input, textarea, select") || document.querySelector("dialog[open], .menu[open]");
    if (event.defaultPrevented || isChord || isTaken || !(key in STEPS || key in all)) return;
    if (key.startsWith("Arrow") && target.closest("#dock-source")) return;
    event.preventDefault();
    if (key in STEPS) worklist.step(STEPS[key], repeat);
    else if (!repeat) all[key]();
  });

  // The next item's buttons come up under the pointer, where a double click would land on them.
  const dropSecondClick = (event) => {
    if (event.detail < 2 || !event.target.closest("button")) return;
    event.preventDefault();
    event.stopPropagation();
  };
  document.getElementById("dock-panel").addEventListener("click", dropSecondClick, { capture: true });
}
