// The one menu, which the server fills for whichever heading or button has data-menu.
// It lies outside the live regions, so a colleague's change never closes it.

import { fetchFragment, load } from "../fragments.js";
import { go, parameters } from "./address.js";

const MARGIN = 8;
const STEPS = { ArrowDown: 1, ArrowUp: -1 };

const menu = document.getElementById("grid-menu");
let shown = null;

const controls = () => [...menu.querySelectorAll("a, button, input:not([type=hidden])")];

function urlOf(name) {
  const wanted = parameters();
  wanted.set("of", name);
  return `${location.pathname}/menu?${wanted}`;
}

export async function openMenu(opener) {
  const anchor = opener.getBoundingClientRect();
  const own = (shown = { name: opener.dataset.menu, homeId: opener.closest("table, button").id });
  menu.replaceChildren();
  menu.togglePopover(true);
  place(anchor);
  menu.focus();
  await load(menu, urlOf(own.name));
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

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("main [data-menu]");
  if (opener && opener.dataset.menu !== shown?.name) openMenu(opener);
  else if (!menu.contains(target)) close();
});

menu.addEventListener("change", ({ target: { form } }) => {
  const wanted = parameters();
  for (const name of form.dataset.sets.split(" ")) wanted.delete(name);
  for (const [name, value] of new FormData(form)) wanted.append(name, value);
  shown.isStale = true;
  go(wanted);
});

// A link was made for the view in which the menu opened, and would undo what was ticked since.
menu.addEventListener("click", async (event) => {
  const link = event.target.closest("a");
  if (!link || !shown) return;
  const { name, isStale } = shown;
  close();
  if (!isStale) return;
  event.preventDefault();
  const nth = [...menu.querySelectorAll("a")].indexOf(link);
  const fresh = await fetchFragment(urlOf(name)).catch(() => null);
  go((fresh?.querySelectorAll("a")[nth] ?? link).getAttribute("href"));
});

menu.addEventListener("keydown", (event) => {
  const [all, step] = [controls(), event.target.type === "radio" ? 0 : STEPS[event.key]];
  const isLeaving = event.key === "Tab" && event.target === all.at(event.shiftKey ? 0 : -1);
  if (event.key === "Escape" || isLeaving) close();
  else if (step) all.at((all.indexOf(event.target) + step) % all.length)?.focus();
  else return;
  event.preventDefault();
});

menu.addEventListener("submit", (event) => {
  event.preventDefault();
  close();
});
menu.addEventListener("done", close);
addEventListener("popstate", close);
