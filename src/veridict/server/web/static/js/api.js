// Requests to our own server. The session's cookie goes with each.

const API = "/api/v1";
// No other site can make a browser send this header, so the server asks for it with each change.
export const OWN_PAGE = { "X-Requested-With": "veridict" };
const UNREACHABLE = "Veridict cannot be reached. Check the connection, then try again.";

export const matterPath = `/matters/${document.body.dataset.matter}`;

export class Refused extends Error {
  constructor(status, fault) {
    super(fault.message);
    this.status = status;
    this.fault = fault;
  }
}

let recover = async () => false;

/** `handler` resolves to whether the request should be made again. */
export function onSignedOut(handler) {
  recover = handler;
}

async function reach(url, options) {
  try {
    return await fetch(url, { ...options, headers: { ...OWN_PAGE, ...options.headers } });
  } catch (error) {
    throw error.name === "AbortError" ? error : new Refused(0, { message: UNREACHABLE });
  }
}

/** Like fetch, but anything other than success throws a Refused with words for a person. */
export async function request(url, options = {}) {
  let response = await reach(url, options);
  const signedOut = response.status === 401 && url !== `${API}/session`;
  if (signedOut && (await recover())) response = await reach(url, options);
  if (response.ok) return response;
  const body = await response.json().catch(() => null);
  throw new Refused(response.status, body?.error ?? { message: UNREACHABLE });
}

/** Calls the API. `body` is an object or a FormData. */
export async function call(method, path, body) {
  const isJson = body !== undefined && !(body instanceof FormData);
  const response = await request(API + path, {
    method,
    headers: isJson ? { "Content-Type": "application/json" } : {},
    body: isJson ? JSON.stringify(body) : body,
  });
  return response.status === 204 ? null : response.json();
}
