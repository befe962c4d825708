// The evidence panel in the dock. Its parts are in panel/.

import "./discussion.js";
import { cancelCorrection } from "./panel/correction.js";
import { decide, recordBeside, saveCorrection, undo, withdraw } from "./panel/deciding.js";
import { offerNote } from "./panel/note.js";
import { container, markQuote, openPanel, shown } from "./panel/showing.js";
import { recordAdditionsWith } from "./source/adding.js";

export { decide, openPanel, undo };

const KEYS = { c: "confirm", e: "correct", d: "dismiss" };

recordAdditionsWith(recordBeside);

function showVotes() {
  const heading = document.getElementById("panel-jury");
  heading.focus({ preventScroll: true });
  heading.scrollIntoView();
}

document.addEventListener("click", (event) => {
  const opener = event.target.closest("[data-panel]");
  if (!opener) return;
  event.preventDefault();
  openPanel(opener.dataset.panel);
});

// The second click of two would land on a button that has only just taken the first one's place.
container.addEventListener("click", (event) => {
  if (event.detail < 2 || !event.target.closest(".panel > footer button")) return;
  event.preventDefault();
  event.stopPropagation();
}, { capture: true });

container.addEventListener("click", ({ target }) => {
  const link = target.closest("a[data-source]");
  if (link) return markQuote(link.getAttribute("href"));
  // Whoever drags over a quote wants to copy it.
  if (getSelection().isCollapsed) target.closest(".panel-quote")?.querySelector("a").click();

  const { does, withdraws } = target.closest("[data-does]")?.dataset ?? {};
  if (withdraws) withdraw(Number(withdraws));
  else if (does === "cancel") cancelCorrection(shown());
  else if (does === "note") offerNote(shown());
  else if (does === "votes") showVotes();
  else if (does) decide(does);
});

container.addEventListener("submit", (event) => {
  if (!event.target.matches(".correction")) return;
  event.preventDefault();
  saveCorrection(event.target);
});

// On the window, so that a page which has its own use for a key hears it first.
window.addEventListener("keydown", (event) => {
  const [key, { target }] = [event.key?.toLowerCase(), event];
  const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.defaultPrevented);
  const isReading = key !== "u" && target.closest(".source");
  const isForOthers = isReading || target.closest("input, select, textarea") || document.querySelector("dialog[open], [data-own-keys]");
  if (!isPlain || isForOthers || !shown()?.querySelector(".panel-deciding")) return;
  if (!Object.hasOwn(KEYS, key) && key !== "u") return;
  event.preventDefault();
  if (key === "u") undo();
  else decide(KEYS[key]);
});
