// What must be read before deciding. While one shows, it takes the place of the buttons.

export function isAlerting(panel) {
  return Boolean(panel.querySelector(".panel-alert")?.firstChild);
}

export function clearAlert(panel) {
  panel.querySelector(".panel-alert")?.replaceChildren();
}

/** `buttons` is {label: run}. Each also clears the alert. */
export function raiseAlert(panel, { cause, answer, advice }, buttons) {
  const box = element("div", "notice warning");
  box.append(element("b", "", cause));
  if (answer) box.append(element("p", "", `It now reads: ${answer}`));
  if (advice) box.append(element("p", "", advice));
  const row = box.appendChild(element("div", "row"));
  for (const [label, run] of Object.entries(buttons)) {
    row.appendChild(element("button", "", label)).addEventListener("click", () => {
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

function element(name, className, textContent = "") {
  return Object.assign(document.createElement(name), { className, textContent });
}
