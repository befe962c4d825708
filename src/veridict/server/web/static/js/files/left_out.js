// The files that never reached the server. They stay named until they are sent or dismissed.

import { make } from "../elements.js";
import { counted } from "../wording.js";

const notice = document.getElementById("left-out");
const items = new Map();

export function showLeftOut(path, why) {
  const item = make("li", {}, make("strong", {}, path), `: ${why}`);
  items.get(path)?.remove();
  items.set(path, document.getElementById("left-out-list").appendChild(item));
  retitle();
}

export function forgetLeftOut(paths) {
  for (const path of paths.filter((each) => items.has(each))) {
    items.get(path).remove();
    items.delete(path);
    retitle();
  }
}

function retitle() {
  const were = items.size === 1 ? "was" : "were";
  notice.hidden = !items.size;
  document.getElementById("left-out-title").textContent = `${counted(items.size, "file")} ${were} not uploaded, and will not be in the review`;
}

document.getElementById("left-out-dismiss").addEventListener("click", () => {
  forgetLeftOut([...items.keys()]);
  document.getElementById("choose-files").focus();
});
