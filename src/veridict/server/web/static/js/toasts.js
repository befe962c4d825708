// Short messages in the corner, which a screen reader also speaks.

const SHOWN_MS = 6000;
const MOST = 3;

/** Gives its element. `action` is {label, run}. An error stays until it is dismissed. */
export function toast(message, { error = false, action } = {}) {
  const box = document.createElement("div");
  box.className = error ? "toast error" : "toast";
  box.append(message);
  if (action || error) {
    const button = document.createElement("button");
    button.className = "plain";
    button.textContent = action?.label ?? "Dismiss";
    button.addEventListener("click", () => {
      box.remove();
      action?.run();
    });
    box.append(button);
  }
  const toasts = document.getElementById("toasts");
  toasts.append(box);
  if (toasts.children.length > MOST) {
    (toasts.querySelector(".toast:not(.error, :last-child)") ?? toasts.firstElementChild).remove();
  }
  if (!error) setTimeout(() => box.remove(), SHOWN_MS);
  return box;
}
