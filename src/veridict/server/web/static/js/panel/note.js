// The note on a confirmation or a dismissal. What was typed outlives its panel, until it is sent.

const drafts = new Map();

const fieldOf = (panel) => panel.querySelector("#panel-note");

export const noteIn = (panel) => fieldOf(panel).value.trim() || null;

export function offerNote(panel) {
  Object.assign(fieldOf(panel), { hidden: false }).focus();
}

export function resumeNote(panel) {
  const value = drafts.get(panel.dataset.subject);
  if (value && fieldOf(panel)) Object.assign(fieldOf(panel), { value, hidden: false });
}

export function clearNote(panel) {
  drafts.delete(panel.dataset.subject);
  Object.assign(fieldOf(panel), { value: "", hidden: true });
}

document.addEventListener("input", ({ target }) => {
  if (target.id === "panel-note") drafts.set(target.closest(".panel").dataset.subject, target.value);
});

window.addEventListener("beforeunload", (event) => {
  if ([...drafts.values()].some((text) => text.trim())) event.preventDefault();
});
