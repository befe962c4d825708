// The one menu, which the server fills for whichever heading or button has data-menu.
// It lies outside the live regions, so a colleague's change never closes it.

import { load } from "../fragments.js";
import { go, parameters } from "./address.js";

const MARGIN = 8;

const menu = document.getElementById("grid-menu");
let shown = null;

export async function openMenu(opener) {
  const wanted = parameters();
  wanted.set("of", opener.dataset.menu);
  const anchor = opener.getBoundingClientRect();
  const own = (shown = { name: opener.dataset.menu, homeId: opener.closest("[tabindex], button").id });
  menu.replaceChildren();
  menu.togglePopover(true);
  place(anchor);
  menu.focus();
  await load(menu, `${location.pathname}/menu?${wanted}`);
  if (own !== shown) return;
  menu.ariaLabel = menu.querySelector("h2")?.textContent ?? "Options";
  place(anchor);
  controls()[0]?.focus();
}

function close() {
  if (!shown) return;
  const hadFocus = menu.contains(document.activeElement);
  menu.togglePopover(false);
  if (hadFocus) document.getElementById(shown.homeId)?.focus({ preventScroll: true });
  shown = null;
}

function place(anchor) {
  const top = anchor.bottom + 2;
  const left = Math.max(MARGIN, Math.min(anchor.left, innerWidth - menu.offsetWidth - MARGIN));
  Object.assign(menu.style, { top: `${top}px`, left: `${left}px`, maxHeight: `${innerHeight - top - MARGIN}px` });
}

function controls() {
  return [...menu.querySelectorAll("a, button, input:not([type=hidden])")];
}

function apply(form) {
  const wanted = parameters();
  for (const name of form.dataset.sets.split(" ")) wanted.delete(name);
  for (const [name, value] of new FormData(form)) wanted.append(name, value);
  return wanted;
}

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("main [data-menu]");
  if (opener && opener.dataset.menu !== shown?.name) openMenu(opener);
  else if (!menu.contains(target) || target.closest("a")) close();
});

menu.addEventListener("change", async ({ target: { form } }) => {
  await go(apply(form));
  await renewLinks();
});

/** The menu's links were made for the view in which it opened. */
async function renewLinks() {
  const own = shown;
  if (!own) return;
  const wanted = parameters();
  wanted.set("of", own.name);
  const scratch = document.createElement("div");
  if (!(await load(scratch, `${location.pathname}/menu?${wanted}`)) || own !== shown) return;
  const fresh = scratch.querySelectorAll("a");
  menu.querySelectorAll("a").forEach((link, n) => link.setAttribute("href", fresh[n].getAttribute("href")));
}

menu.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.key === "Escape") close();
  else if (step && event.target.type !== "radio") {
    const all = controls();
    all.at((all.indexOf(event.target) + step) % all.length)?.focus();
  } else return;
  event.preventDefault();
});

menu.addEventListener("focusout", ({ relatedTarget }) => {
  if (relatedTarget && !menu.contains(relatedTarget) && relatedTarget.tabIndex >= 0 && !relatedTarget.matches("#cells, [data-menu]")) close();
});
menu.addEventListener("done", close);
addEventListener("popstate", close);
