// Records decisions on the version that was seen, and takes them back.

import { call, matterPath } from "../api.js";
import { attempt } from "../forms.js";
import { fetchFragment } from "../fragments.js";
import { toast } from "../toasts.js";
import { isAlerting } from "./alerts.js";
import { askIfSwitched, offerChoice } from "./conflicts.js";
import { closeCorrection, correctionIn, explained, formOf, openCorrection } from "./correction.js";
import { clearNote, noteIn } from "./note.js";
import { holdingStill, openPanel, refreshPanel, shown } from "./showing.js";
import { forget, latest, remember } from "./stack.js";

const DONE = { confirm: "Confirmed", correct: "Corrected", dismiss: "Dismissed" };

let running = null;
// Only the latest decision has a toast, since that is the one which its Undo would take back.
let offer = null;

/** True if a decision was recorded. "correct" only opens the form. */
export async function decide(ruling) {
  const panel = readyPanel();
  const button = panel?.querySelector(`#panel-${ruling}`);
  if (!button) return false;
  if (button.dataset.withdraws) return withdraw(Number(button.dataset.withdraws));
  if (button.disabled) toast(button.title);
  else if (ruling === "correct") openCorrection(panel);
  else return onPanel(panel, { ruling, note: noteIn(panel) });
  return false;
}

export async function withdraw(number) {
  const panel = readyPanel();
  return Boolean(panel) && onPanel(panel, { ruling: "withdraw", number });
}

/** Withdraws this tab's latest decision, unless a colleague's has come after it. */
export async function undo() {
  // A slip is noticed before it has been recorded. If it never is, the one before it must stand.
  while (running) if (!(await running)) return false;
  return exclusively(async () => {
    const last = latest();
    if (!last) return void toast("There is nothing to undo.");
    const fresh = await fetchFragment(last.url).catch((error) => {
      if (error.status === 404) forget(last.number);
      throw error;
    });
    const { subject, version, latest: standing, lastChange } = fresh.firstElementChild.dataset;
    if (Number(standing) !== last.number) {
      forget(last.number);
      toast(`Nothing was undone: ${lastChange ?? "the review changed this"} after you.`, { error: true });
      return void openPanel(last.url);
    }
    const body = { ruling: "withdraw", subject: JSON.parse(subject), version, number: last.number };
    const answer = await call("POST", `${matterPath}/decisions`, body);
    reportWithdrawal(last.number, `Undone. You had decided: ${last.said}`);
    const panel = shown();
    if (panel?.dataset.subject === subject) await refreshPanel({ expected: answer.present.version });
    else if (panel && !formOf(panel)) openPanel(last.url);
    tell(body, answer);
    return true;
  });
}

/** Records a decision that was made beside the panel, and throws if it is refused. */
export async function recordBeside(body, wordsFor) {
  while (running) await running;
  const panel = shown();
  return holdingStill(async () => {
    const answer = await call("POST", `${matterPath}/decisions`, body);
    const about = new URLSearchParams(Object.entries(body.subject).filter(([, value]) => value));
    report(answer, `${matterPath}/panel?${about}`, wordsFor(answer), "Undo");
    await refreshPanel(panel === shown() ? { own: answer.decision.number } : {});
  });
}

export function saveCorrection(form) {
  const panel = form.closest(".panel");
  if (isAlerting(panel)) return panel.querySelector(".panel-alert button").focus();
  const again = () => saveCorrection(form);
  return exclusively(() => attempt(form, async () => {
    if (await askIfSwitched(panel, form, again)) return;
    const { version } = form.dataset;
    try {
      await record(panel, { ruling: "correct", subject: JSON.parse(panel.dataset.subject), version, ...correctionIn(form) }, form);
    } catch (error) {
      if (error.fault?.code !== "changed") throw new Error(explained(form, error.message));
      await offerChoice(panel, form, error.fault.present, again);
    }
  }).then(() => !formOf(panel)));
}

function readyPanel() {
  const panel = shown();
  if (!panel || running || formOf(panel)) return null;
  if (!isAlerting(panel)) return panel;
  panel.querySelector(".panel-alert button").focus();
  return null;
}

function onPanel(panel, given) {
  const { subject, version } = panel.dataset;
  return exclusively(async () => {
    try {
      await record(panel, { subject: JSON.parse(subject), version, ...given });
      return true;
    } catch (error) {
      if (error.fault?.code !== "changed") throw error;
      if (panel !== shown()) throw new Error("Your decision was not recorded: the answer had just changed.");
      await refreshPanel({ advice: "Your decision was not recorded." });
    }
  });
}

/** One decision at a time. Resolves to whether `work` recorded one. */
async function exclusively(work) {
  if (running) return false;
  running = holdingStill(work)
    .catch((error) => void toast(error.message, { error: true }))
    .then(Boolean)
    .finally(() => (running = null));
  return running;
}

async function record(panel, body, form) {
  const answer = await call("POST", `${matterPath}/decisions`, body);
  if (body.ruling === "withdraw") reportWithdrawal(body.number, "The decision is withdrawn.");
  else report(answer, panel.dataset.url, `${DONE[body.ruling]}. ${answer.decision.summary}`, "Undo (u)");
  if (form) closeCorrection(panel, form);
  clearNote(panel);
  await refreshPanel(panel === shown() ? { expected: answer.present.version } : {});
  tell(body, answer);
}

function report({ decision, row }, url, said, label) {
  remember({ number: decision.number, url, said: [decision.summary, row?.counterparty].filter(Boolean).join(" · ") });
  offer?.remove();
  offer = toast(said, { action: { label, run: undo } });
}

function reportWithdrawal(number, said) {
  forget(number);
  offer?.remove();
  offer = toast(said);
}

function tell({ ruling, subject }, answer) {
  document.getElementById("dock").dispatchEvent(new CustomEvent("decided", { bubbles: true, detail: { ruling, subject, answer } }));
}
