// Fills each <div data-discussion="URL"> with its comments and controls, and keeps it current.

import { call, matterPath } from "./api.js";
import { attempt } from "./forms.js";
import { announce, errorNotice, fetchFragment } from "./fragments.js";
import { onEvent } from "./live.js";
import { toast } from "./toasts.js";

/** Comments that were begun and not sent, by the URL of their discussion. */
const drafts = new Map();
const latest = new WeakMap();

const boxOf = (element) => element.closest?.("[data-discussion]");
const subjectIn = (box) => JSON.parse(box.querySelector(".discussion").dataset.about);

/** What is being typed is left as it is. */
async function render(box) {
  const url = box.dataset.discussion;
  const asked = fetchFragment(url).catch((error) => error);
  latest.set(box, asked);
  const fresh = await asked;
  if (latest.get(box) !== asked) return;
  const said = box.querySelector(".discussion-said");
  if (fresh instanceof Error) return said || box.replaceChildren(errorNotice(fresh.message));
  const menu = said?.querySelector(".menu[open]");
  if (menu) return menu.addEventListener("toggle", () => render(box), { once: true });
  const focused = said?.contains(document.activeElement) ? document.activeElement : null;
  if (said) said.replaceWith(fresh.querySelector(".discussion-said"));
  else box.replaceChildren(fresh);
  const field = box.querySelector("textarea");
  if (field && !said) field.value = drafts.get(url) ?? "";
  if (focused) (document.getElementById(focused.id) ?? box.querySelector("h3")).focus({ preventScroll: true });
  announce(box.firstElementChild);
}

async function say(box, remark) {
  const discussion = await call("POST", `${matterPath}/discussion`, { subject: subjectIn(box), ...remark });
  await render(box);
  return discussion;
}

async function assign(box, button) {
  const menu = button.closest(".menu");
  menu.open = false;
  menu.querySelector("summary").focus();
  const { assignee } = await say(box, { assignee_id: button.dataset.assignee || null });
  toast(assignee ? `Assigned to ${assignee.name}.` : "Assigned to nobody.");
}

async function raise(box, button) {
  const { raised } = await say(box, { raised: button.getAttribute("aria-pressed") !== "true" });
  toast(raised ? "Marked to raise in negotiation." : "No longer to be raised.");
}

async function remove(box, button) {
  if (!confirm("Delete this comment for everyone?")) return;
  await call("DELETE", `${matterPath}/discussion/comments/${button.dataset.comment}`);
  await render(box);
}

/** For a key: "comment", "assign" or "raise", in the open panel. */
export async function discuss(what) {
  const box = document.querySelector("#dock-panel:not([hidden]) [data-discussion]");
  if (box && !box.firstElementChild) await render(box);
  const control = box?.isConnected && box.querySelector(`#discussion-${what}`);
  if (!control) return;
  if (what === "raise") return control.click();
  const menu = control.closest(".menu");
  if (menu) menu.open = true;
  const target = menu?.querySelector("button") ?? control;
  target.focus({ preventScroll: true });
  target.scrollIntoView({ block: "center" });
}

document.addEventListener("rendered", () => {
  for (const box of document.querySelectorAll("[data-discussion]")) if (!latest.has(box)) render(box);
});

onEvent(({ type, family_id }) => {
  if (type !== "discussion_changed") return;
  for (const box of document.querySelectorAll("[data-discussion]")) {
    if (box.dataset.discussion.includes(family_id)) render(box);
  }
});

document.addEventListener("click", ({ target }) => {
  const [box, button] = [boxOf(target), target.closest("button")];
  const acts = { "[data-assignee]": assign, "#discussion-raise": raise, "[data-comment]": remove };
  for (const [selector, act] of Object.entries(acts)) {
    if (box && button?.matches(selector)) attempt(button, () => act(box, button));
  }
});

document.addEventListener("input", ({ target }) => {
  const box = boxOf(target);
  if (box) drafts.set(box.dataset.discussion, target.value);
});

document.addEventListener("submit", (event) => {
  const [form, box] = [event.target, boxOf(event.target)];
  if (!box) return;
  event.preventDefault();
  attempt(form, async () => {
    const field = form.elements.comment;
    field.readOnly = true;
    await say(box, { comment: field.value }).finally(() => (field.readOnly = false));
    drafts.delete(box.dataset.discussion);
    form.reset();
    if (form.contains(document.activeElement)) box.querySelector("h3").focus({ preventScroll: true });
  });
});

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  const box = boxOf(target);
  if (!box) return;
  if (target.matches("textarea")) {
    if (key === "Enter" && (event.ctrlKey || event.metaKey)) target.form.requestSubmit();
    if (key === "Escape") box.querySelector("h3").focus({ preventScroll: true });
  } else if (target.matches("[data-assignee]") && ["ArrowDown", "ArrowUp"].includes(key)) {
    event.preventDefault();
    (key === "ArrowDown" ? target.nextElementSibling : target.previousElementSibling)?.focus();
  }
});

addEventListener("beforeunload", (event) => {
  if ([...drafts.values()].some((text) => text.trim())) event.preventDefault();
});
