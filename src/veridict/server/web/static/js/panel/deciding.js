// Records decisions on the version that was seen, and takes them back.

import { call, matterPath } from "../api.js";
import { attempt } from "../forms.js";
import { fetchFragment } from "../fragments.js";
import { toast } from "../toasts.js";
import { causeOfChange, isAlerting, raiseAlert } from "./alerts.js";
import { closeCorrection, correctionIn, explained, formOf, openCorrection } from "./correction.js";
import { differencesFrom } from "./differences.js";
import { holdingStill, openPanel, refreshPanel, shown } from "./showing.js";

const STACK = `veridict-undo ${matterPath} ${document.body.dataset.user}`;
const MOST_UNDONE = 100;
const DONE = { confirm: "Confirmed", correct: "Corrected", dismiss: "Dismissed" };

let busy = false;

/** True if a decision was recorded. "correct" only opens the form. */
export async function decide(ruling) {
  const panel = readyPanel();
  const button = panel?.querySelector(`#panel-${ruling}`);
  if (!button) return false;
  if (button.dataset.withdraws) return withdraw(Number(button.dataset.withdraws));
  if (button.disabled) toast(button.title);
  else if (ruling === "correct") openCorrection(panel);
  else return onPanel(panel, { ruling, note: panel.querySelector("#panel-note").value.trim() || null });
  return false;
}

export async function withdraw(number) {
  const panel = readyPanel();
  return Boolean(panel) && onPanel(panel, { ruling: "withdraw", number });
}

/** Withdraws this tab's latest decision, unless a colleague's has come after it. */
export function undo() {
  return exclusively(async () => {
    const last = stack().at(-1);
    if (!last) return void toast("There is nothing to undo.");
    const forget = () => keep(stack().filter(({ number }) => number !== last.number));
    const fresh = await fetchFragment(last.url).catch((error) => {
      if (error.status === 404) forget();
      throw error;
    });
    const { subject, version, latest, lastChange } = fresh.firstElementChild.dataset;
    if (Number(latest) !== last.number) {
      forget();
      toast(`Nothing was undone: ${lastChange ?? "the review changed this"} after you.`, { error: true });
      return void openPanel(last.url);
    }
    await record(null, { ruling: "withdraw", subject: JSON.parse(subject), version, number: last.number });
    return true;
  });
}

export function saveCorrection(form) {
  const panel = form.closest(".panel");
  if (isAlerting(panel)) return panel.querySelector(".panel-alert button").focus();
  return exclusively(() => attempt(form, async () => {
    const { version } = form.dataset;
    try {
      await record(panel, { ruling: "correct", subject: JSON.parse(panel.dataset.subject), version, ...correctionIn(form) }, form);
    } catch (error) {
      if (error.fault?.code !== "changed") throw new Error(explained(form, error.message));
      offerChoice(panel, form, error.fault.present, await differencesFrom(panel));
    }
  }));
}

function offerChoice(panel, form, { version, answer, mark, last_decision: last }, differences) {
  const lastChange = last && `${last.by} ${last.ruling ? `${last.ruling} this` : "withdrew a decision"}`;
  const choices = {
    "Keep theirs": () => {
      closeCorrection(panel, form);
      refreshPanel({ expected: version });
    },
    "Apply mine": () => {
      form.dataset.version = version;
      // Terms need a clause, and a dismissal has taken the quote away.
      if (mark?.ruling === "dismissed") form.dataset.needsQuote = "yes";
      saveCorrection(form);
    },
  };
  if (answer === null) delete choices["Apply mine"];
  const note = last?.note ? [`Their note: “${last.note}”`] : [];
  raiseAlert(panel, {
    cause: causeOfChange({ version, lastChange }, form.dataset.version),
    answer: answer ?? "No longer in the review",
    advice: [...differences, ...note, "Your correction has not been saved."].join(" "),
  }, choices);
  // Not a button: a second Enter, meant for the form, must choose nothing.
  Object.assign(panel.querySelector(".panel-alert"), { tabIndex: -1 }).focus();
}

function readyPanel() {
  const panel = shown();
  if (!panel || busy || formOf(panel)) return null;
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

async function exclusively(work) {
  if (busy) return false;
  busy = true;
  try {
    return Boolean(await holdingStill(work));
  } catch (error) {
    toast(error.message, { error: true });
    return false;
  } finally {
    busy = false;
  }
}

async function record(panel, body, form) {
  const answer = await call("POST", `${matterPath}/decisions`, body);
  const { ruling, subject } = body;
  const { number, summary } = answer.decision;
  if (ruling === "withdraw") {
    keep(stack().filter((each) => each.number !== body.number));
    toast("The decision is withdrawn.");
  } else {
    keep([...stack(), { number, url: panel.dataset.url }]);
    toast(`${DONE[ruling]}. ${summary}`, { action: { label: "Undo (u)", run: undo } });
  }
  if (form) closeCorrection(panel, form);
  if (panel) Object.assign(panel.querySelector("#panel-note"), { value: "", hidden: true });
  await refreshPanel({ expected: answer.present.version });
  document.getElementById("dock").dispatchEvent(new CustomEvent("decided", { bubbles: true, detail: { ruling, subject, answer } }));
}

function stack() {
  return JSON.parse(sessionStorage.getItem(STACK)) ?? [];
}

function keep(decisions) {
  sessionStorage.setItem(STACK, JSON.stringify(decisions.slice(-MOST_UNDONE)));
}
