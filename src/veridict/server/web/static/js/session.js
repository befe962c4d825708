// A session that ends while a page is open. The page stays, and what was being sent is sent again.

import { onSignedOut } from "./api.js";
import { fetchFragment } from "./fragments.js";

const SIGNED_IN = "signed-in";

const user = document.querySelector("[data-signed-in]")?.dataset.signedIn;
const reminder = document.getElementById("signed-out");
const otherTabs = new BroadcastChannel("veridict-session");
let asking = null;

/** Either a note of who is signed in, or the dialog. */
async function standing() {
  return (await fetchFragment("/sign-in/again")).firstElementChild;
}

export async function whoIsSignedIn() {
  return (await standing()).dataset.signedIn;
}

/** Whether the same person is signed in. If nobody is, it asks them first. */
export function signInAgain() {
  asking ??= ask().finally(() => (asking = null));
  return asking;
}

/** Waits, for as long as it takes, if the session has ended. An unreachable server is no answer. */
export async function untilSignedIn() {
  if (await signInAgain().catch(() => true)) return;
  await new Promise((resolve) => document.addEventListener(SIGNED_IN, resolve, { once: true }));
}

async function ask() {
  let found = await standing();
  while (!found.dataset.signedIn) {
    reminder.hidden = false;
    if (!(await answered(found))) return false;
    found = await standing();
  }
  otherTabs.postMessage(found.dataset.signedIn);
  return carryOnAs(found.dataset.signedIn);
}

function answered(dialog) {
  document.body.appendChild(dialog).showModal();
  dialog.addEventListener("done", (event) => {
    event.stopPropagation();
    dialog.close(SIGNED_IN);
  });
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === SIGNED_IN);
    });
  });
}

/** What one person typed must not be sent in another's name. */
function carryOnAs(id) {
  if (id !== user) {
    location.reload();
    return false;
  }
  reminder.hidden = true;
  document.getElementById("sign-in-again")?.close(SIGNED_IN);
  document.dispatchEvent(new Event(SIGNED_IN));
  return true;
}

if (user) {
  onSignedOut(() => signInAgain().catch(() => false));
  reminder.addEventListener("click", untilSignedIn);
  otherTabs.addEventListener("message", ({ data }) => carryOnAs(data));
  otherTabs.postMessage(user);
}
