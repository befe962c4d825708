// Short messages in the corner, which a screen reader also speaks.

import { make, plainButton } from "./elements.js";

const SHOWN_MS = 6000;
const MOST = 3;

/** Gives its element. `action` is {label, run}. An error stays until it is dismissed. */
export function toast(message, { error = false, action } = {}) {
  const box = make("div", { className: error ? "toast error" : "toast" }, message);
  const answer = () => {
    box.remove();
    action?.run();
  };
  if (action || error) box.append(plainButton(action?.label ?? "Dismiss", answer));
  const toasts = document.getElementById("toasts");
  toasts.append(box);
  if (toasts.children.length > MOST) {
    (toasts.querySelector(".toast:not(.error, :last-child)") ?? toasts.firstElementChild).remove();
  }
  if (!error) setTimeout(() => box.remove(), SHOWN_MS);
  return box;
}
