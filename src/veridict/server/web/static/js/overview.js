// Switching the deal's structure, and keeping the reader's place when the dock opens or closes.

import { attempt } from "./forms.js";
import { changeProfile } from "./profile.js";
import { refresh } from "./regions.js";
import { toast } from "./toasts.js";
import "./turning.js";

/** Gives the structure that was replaced. */
async function choose(structure) {
  const switched = (profile) => {
    if (!profile) throw new Error("The deal has been removed. Describe it again on the Deal page.");
    return { ...profile, structure };
  };
  return (await changeProfile(switched).finally(refresh)).structure;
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
