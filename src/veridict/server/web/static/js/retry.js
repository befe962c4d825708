// A page that was refused for now opens as soon as the answer is another.

import { request } from "./api.js";

const { status, retrySeconds } = document.querySelector("[data-retry-seconds]").dataset;
const UNREACHABLE = 0;

async function retry() {
  const answer = await request(location.href).catch((refusal) => refusal);
  if (![Number(status), UNREACHABLE].includes(answer.status)) return location.reload();
  setTimeout(retry, retrySeconds * 1000);
}

setTimeout(retry, retrySeconds * 1000);
