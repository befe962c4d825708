// Switching the deal's structure, and keeping the reader's place when the dock opens or closes.

import { call, matterPath } from "./api.js";
import { attempt } from "./forms.js";
import { refresh } from "./regions.js";
import { toast } from "./toasts.js";
import "./turning.js";

/** Gives the structure that was replaced. The profile is read now, to keep a colleague's edits. */
async function choose(structure) {
  const { profile } = await call("GET", `${matterPath}/deal`);
  if (profile) await call("PUT", `${matterPath}/deal`, { ...profile, structure });
  await refresh();
  if (!profile) throw new Error("The deal has been removed. Describe it again on the Deal page.");
  return profile.structure;
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[data-structure]");
  if (!button) return;
  attempt(button, async () => {
    const earlier = await choose(button.dataset.structure);
    const undo = () => attempt(button, () => choose(earlier));
    toast("The structure is switched for everyone on this matter.", { action: { label: "Undo", run: undo } });
  });
});

// The dock makes one column of two, which would carry off what was just chosen.
new ResizeObserver(() => {
  if (document.activeElement.matches("main :is(a, button)")) document.activeElement.scrollIntoView({ block: "center" });
}).observe(document.getElementById("main"));
