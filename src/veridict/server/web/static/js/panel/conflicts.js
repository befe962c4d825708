// A correction whose subject changed while it was being typed. The lawyer chooses; `save` sends it again.

import { fetchFragment } from "../fragments.js";
import { causeOfChange, decisionIn, raiseAlert, switchedTo } from "./alerts.js";
import { closeCorrection } from "./correction.js";
import { differencesFrom } from "./differences.js";
import { refreshPanel } from "./showing.js";

export async function offerChoice(panel, form, { version, answer, mark, last_decision: last }, save) {
  const lastChange = last && `${last.by} ${last.ruling ? `${last.ruling} this` : "withdrew a decision"}`;
  const isByLawyer = decisionIn(version) !== decisionIn(form.dataset.version);
  const choices = {
    [isByLawyer ? "Keep theirs" : "Discard mine"]: () => discard(panel, form, version),
    "Apply mine": () => {
      form.dataset.version = version;
      // Terms need a clause, and a dismissal has taken the quote away.
      if (mark?.ruling === "dismissed") form.dataset.needsQuote = "yes";
      save();
    },
  };
  if (answer === null) delete choices["Apply mine"];
  const note = isByLawyer && last?.note ? [`Their note: “${last.note}”`] : [];
  ask(panel, {
    cause: causeOfChange({ version, lastChange }, form.dataset.version),
    answer: answer ?? "No longer in the review",
    advice: [...(await differencesFrom(panel)), ...note, "Your correction has not been saved."].join(" "),
  }, choices);
}

/** A result is corrected for one structure, and may read the same under the next. True if it asked. */
export async function askIfSwitched(panel, form, save) {
  const meant = (form.dataset.structure ??= panel.dataset.structure ?? "");
  if (!meant) return false;
  const { structure, version, answer } = (await fetchFragment(panel.dataset.url)).firstElementChild.dataset;
  if (!structure || structure === meant) return false;
  const advice = `Your correction was for the ${meant}, and has not been saved.`;
  ask(panel, { cause: switchedTo(structure), answer, advice }, {
    "Discard mine": () => discard(panel, form, version),
    [`Apply it to the ${structure}`]: () => {
      form.dataset.structure = structure;
      // A colleague's decision is asked about in its own right.
      if (decisionIn(version) === decisionIn(form.dataset.version)) form.dataset.version = version;
      save();
    },
  });
  return true;
}

function ask(panel, words, choices) {
  raiseAlert(panel, words, choices);
  // Not a button: a second Enter, meant for the form, must choose nothing.
  Object.assign(panel.querySelector(".panel-alert"), { tabIndex: -1 }).focus();
}

function discard(panel, form, version) {
  closeCorrection(panel, form);
  refreshPanel({ expected: version });
}
