// Opens a panel, and keeps it current without touching what is being typed.

import { showInDock } from "../dock.js";
import { announce, errorNotice, fetchFragment, keepUnfolded, load } from "../fragments.js";
import { onEvent } from "../live.js";
import { showSource } from "../source.js";
import { causeOfChange, clearAlert, decisionIn, raiseAlert, switchedTo } from "./alerts.js";
import { formOf, resumeCorrection } from "./correction.js";
import { resumeNote } from "./note.js";

export const container = document.getElementById("dock-panel");

let opened = 0;
let turn = 0;
let held = false;
// Whether a change came when the panel could not be rendered again.
let missed = false;
// The user's own last decision on the panel that is open.
let decided = null;

/** The panel that the user can see, if any. */
export function shown() {
  return container.hidden || container.ariaBusy === "true" ? null : container.querySelector(".panel[data-url]");
}

/** True once it is shown. The focus stays where it is, unless that is in the panel it replaces. */
export async function openPanel(url) {
  const hadFocus = container.contains(document.activeElement);
  turn++;
  const own = ++opened;
  missed = false;
  decided = null;
  showInDock("panel");
  const loaded = await load(container, url);
  // Another page's script may have begun to fill the dock.
  if (own !== opened || container.hidden || container.ariaBusy === "true") return false;
  const panel = container.querySelector(".panel");
  const source = panel?.dataset.opensAt;
  if (source) showSource(source);
  else document.getElementById("dock-source").hidden = true;
  if (!loaded) return false;

  panel.dataset.url ??= url;
  markQuote(source);
  resumeCorrection(panel);
  resumeNote(panel);
  if (hadFocus) panel.querySelector("h2").focus();
  const detail = { url, subject: JSON.parse(panel.dataset.subject ?? null) };
  panel.dispatchEvent(new CustomEvent("panel-opened", { bubbles: true, detail }));
  if (missed) refreshPanel();
  return true;
}

export function markQuote(url) {
  const figures = [...container.querySelectorAll(".panel-quote")];
  const chosen = figures.find((figure) => figure.querySelector("a").getAttribute("href") === url);
  for (const figure of figures) figure.classList.toggle("current", figure === chosen);
}

/** Runs `work` with no live refresh meanwhile, so that a decision is not taken for a colleague's. */
export async function holdingStill(work) {
  held = true;
  try {
    return await work();
  } finally {
    held = false;
    if (missed) refreshPanel();
  }
}

/**
 * Renders the panel again. Any version but the one shown and the one `expected` must be
 * acknowledged before the next decision, unless it follows from the user's `own` decision, by number.
 */
export async function refreshPanel({ expected, own: decision, advice } = {}) {
  const panel = shown();
  if (expected) decided = decisionIn(expected);
  missed = !panel || Boolean(formOf(panel));
  if (missed) return;
  const own = ++turn;
  const fresh = await fetchFragment(panel.dataset.url).catch((error) => error);
  if (own !== turn || !panel.isConnected) return;
  if (formOf(panel)) return void (missed = true);
  if (fresh instanceof Error) {
    // What is shown stays if the server is away, and the version still guards a decision.
    if (fresh.status === 404) container.replaceChildren(errorNotice(fresh.message));
    else missed = true;
    return;
  }
  const { version: seen, structure: before } = panel.dataset;
  swap(panel, fresh.firstElementChild);
  const { version, answer, structure, subject } = panel.dataset;
  if (version === expected) return clearAlert(panel);
  const isOwnDoing = decision && [decision, decisionIn(seen)].includes(decisionIn(version));
  if (version === seen || isOwnDoing || !panel.querySelector(".panel-alert")) return;
  // A document moves to the place that it was given only when the room has been advised again.
  if (JSON.parse(subject).topic === "family" && decisionIn(version) === decided) return;
  const cause = structure && structure !== before ? switchedTo(structure) : causeOfChange(panel.dataset, expected ?? seen);
  raiseAlert(panel, { cause, answer, advice }, { "I have seen it": () => {} });
}

function swap(panel, fresh) {
  const focused = document.activeElement;
  const hadFocus = panel.contains(focused);
  const quote = panel.querySelector(".panel-quote.current a")?.getAttribute("href");
  const { scrollTop } = panel.querySelector(".panel-scroll");
  const { url, opensAt, version } = panel.dataset;
  for (const name of Object.keys(panel.dataset)) delete panel.dataset[name];
  Object.assign(panel.dataset, { url }, fresh.dataset);
  keepUnfolded(panel, fresh);
  for (const part of fresh.querySelectorAll("[data-part]")) {
    const old = panel.querySelector(`[data-part=${part.dataset.part}]`);
    if (old) old.replaceWith(part);
    else panel.append(part);
    announce(part);
  }
  const isNewAnswer = version !== panel.dataset.version;
  panel.querySelector(".panel-scroll").scrollTop = isNewAnswer ? 0 : scrollTop;
  const hasMoved = panel.dataset.opensAt && panel.dataset.opensAt !== opensAt;
  if (hasMoved) showSource(panel.dataset.opensAt);
  markQuote(hasMoved ? panel.dataset.opensAt : quote);
  if (hadFocus && !focused.isConnected) {
    (document.getElementById(focused.id) ?? panel.querySelector("h2")).focus({ preventScroll: true });
  }
}

container.addEventListener("correction-cancelled", () => refreshPanel());
document.addEventListener("reconnected", () => missed && !held && refreshPanel());

onEvent(({ type, family_id: family }) => {
  const isOfThisFamily = (family ?? "") === container.querySelector(".panel")?.dataset.family;
  if (type !== "report_ready" && !(type === "cell_changed" && (isOfThisFamily || !shown()))) return;
  if (held) missed = true;
  else refreshPanel();
});
