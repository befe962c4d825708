// The audit: each drawn answer beside its contract, and a verdict on it.

import { call, matterPath } from "../api.js";
import { showInDock } from "../dock.js";
import { announce, fetchFragment, load } from "../fragments.js";
import { onEvent } from "../live.js";
import { showSource } from "../source.js";
import { toast } from "../toasts.js";
import { bindKeys } from "./keys.js";
import { lineOf, place } from "./listing.js";
import { Worklist } from "./worklist.js";

const OVERTAKEN = "A colleague has just given the opposite verdict. Look again, then give yours if you still differ.";

const panel = document.getElementById("dock-panel");
const shown = () => (panel.hidden || panel.ariaBusy ? null : panel.querySelector(".check"));
const judged = [];
let sending = null;

async function open(url) {
  if (!(await load(showInDock("panel"), url))) return false;
  await showSource(panel.querySelector("a[data-source]").href);
  return true;
}

const worklist = new Worklist(open, ["sample_changed", "report_ready", "job_queued"]);

/** Shows a colleague's verdict, and leaves the contract where the user has read to. */
async function showVerdict() {
  const check = shown();
  const url = check && lineOf(check.dataset.check)?.dataset.opensPanel;
  const fresh = url && (await fetchFragment(url).catch(() => null));
  const verdict = fresh && check.isConnected && fresh.querySelector(".check-verdict");
  if (!verdict) return;
  check.querySelector(".check-verdict")?.remove();
  check.querySelector("footer").prepend(verdict);
  announce(verdict);
}

async function judge(right) {
  const check = shown();
  if (!(worklist.seen && check?.querySelector("[data-right]"))) return;
  const id = check.dataset.check;
  const release = worklist.hold();
  // Only a verdict that the user has had before them is overruled.
  const overrule = "judged" in check.dataset;
  try {
    await (sending = call("PUT", `${matterPath}/sample/checks/${id}`, { right, overrule }));
  } catch (error) {
    const isOvertaken = error.fault?.code === "conflict";
    toast(isOvertaken ? OVERTAKEN : error.message, { error: true });
    if (isOvertaken) await showVerdict().then(() => (check.dataset.judged = ""));
    return release();
  }
  judged.push(id);
  if (worklist.current === id) worklist.moveOn(() => place().onward);
}

/** A slip is noticed before it has been recorded. */
async function goBack() {
  await sending?.catch(() => {});
  if (judged.length) worklist.goTo(judged.pop());
  else toast("You have given no verdict on this visit.");
}

bindKeys(worklist, {
  r: () => judge(true),
  w: () => judge(false),
  u: goBack,
});

panel.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-right]");
  if (button) judge(button.dataset.right === "true");
});

onEvent(({ type }) => type === "sample_changed" && showVerdict());
