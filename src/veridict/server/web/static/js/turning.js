// A pager inside <… data-turns="id"> renders that live region again, and leaves the page in place.

import { refresh } from "./regions.js";

export function turnTo(url, regionId) {
  history.replaceState(null, "", url);
  return refresh(regionId);
}

document.addEventListener("click", async (event) => {
  const link = event.target.closest("[data-turns] .pager a");
  if (!link) return;
  event.preventDefault();
  const list = link.closest("[data-turns]");
  list.focus({ preventScroll: true });
  await turnTo(link.href, list.dataset.turns);
  document.getElementById(list.id)?.scrollIntoView();
});
