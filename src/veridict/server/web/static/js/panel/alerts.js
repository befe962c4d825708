// What must be read before deciding. While one shows, it takes the place of the buttons.

import { make } from "../elements.js";

export function isAlerting(panel) {
  return Boolean(panel.querySelector(".panel-alert")?.firstChild);
}

export function clearAlert(panel) {
  panel.querySelector(".panel-alert")?.replaceChildren();
}

/** `buttons` is {label: run}. Each also clears the alert. */
export function raiseAlert(panel, { cause, answer, advice }, buttons) {
  const box = make("div", { className: "notice warning" });
  box.append(make("b", {}, cause));
  if (answer) box.append(make("p", {}, `It now reads: ${answer}`));
  if (advice) box.append(make("p", {}, advice));
  const row = box.appendChild(make("div", { className: "row" }));
  for (const [label, run] of Object.entries(buttons)) {
    row.appendChild(make("button", {}, label)).addEventListener("click", () => {
      clearAlert(panel);
      panel.querySelector("h2").focus();
      run();
    });
  }
  panel.querySelector(".panel-alert").replaceChildren(box);
}

/** A version starts with the number of the last decision on its subject. */
export const decisionIn = (version) => Number(version?.split("-")[0]);

/** Says who changed a panel since the version `seen`. */
export function causeOfChange({ version, lastChange }, seen) {
  const isByLawyer = decisionIn(version) !== decisionIn(seen) && lastChange;
  return `${isByLawyer ? lastChange : "The review changed this"} while you were looking.`;
}

export const switchedTo = (structure) => `The deal’s structure is now the ${structure}.`;
