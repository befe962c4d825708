// The sign-in page. A laptop's link has its token in the fragment, which no server is sent.

import { call } from "./api.js";
import { errorNotice } from "./fragments.js";
import { whoIsSignedIn } from "./session.js";

const page = document.getElementById("sign-in");

function goOn() {
  location.replace(page.dataset.wanted + location.hash);
}

async function spendLink() {
  if (!location.hash.startsWith("#vl_")) return;
  const key = /\w[\w-]*/.exec(location.hash)[0];
  history.replaceState(null, "", location.pathname + location.search);
  page.ariaBusy = "true";
  try {
    await call("POST", "/session", { key });
    goOn();
  } catch (refusal) {
    if (await whoIsSignedIn().catch(() => null)) return goOn(); // Opened twice, most likely.
    document.getElementById("trouble").replaceChildren(errorNotice(refusal.message));
    page.ariaBusy = null;
  }
}

page.addEventListener("done", goOn);
addEventListener("hashchange", spendLink);
spendLink();
