// Adding a member, changing a role, and the check before a matter is deleted.

import { call, matterPath } from "./api.js";
import { attempt } from "./forms.js";
import { refresh } from "./regions.js";
import { toast } from "./toasts.js";

const plain = (name) => name.normalize("NFC").replaceAll("’", "'").trim().split(/\s+/).join(" ").toLowerCase();

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.id !== "add-member") return;
  event.preventDefault();
  const { colleague, role } = form.elements;
  attempt(form, async () => {
    const member = await call("PUT", `${matterPath}/members/${colleague.value}`, { role: role.value });
    toast(`${member.name} can now open this matter.`);
    await refresh("members");
  });
});

document.addEventListener("input", ({ target }) => {
  const button = target.form?.querySelector("button");
  // A role waits for its button, since arrow keys pass through the other roles on the way.
  if (target.matches(".role select")) button.hidden = target.selectedOptions[0].defaultSelected;
  if (target.dataset.mustBe) button.disabled = plain(target.value) !== plain(target.dataset.mustBe);
});
