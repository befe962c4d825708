// Uploads in batches. Each file ends up sent, left out with a reason, or still waiting.

import { matterPath, OWN_PAGE, Refused } from "../api.js";
import { pause } from "../pause.js";
import { signInAgain } from "../session.js";
import { number } from "../wording.js";

const MEGABYTE = 2 ** 20;
const BATCH = { files: 100, bytes: 16 * MEGABYTE };
const FORM_BYTES_A_FILE = 2048;
const PAUSES_MS = [500, 2000, 8000];
const BROKEN_OFF = "The connection to Veridict was lost.";
const UNOPENED = "Your browser could not open it. Check that it is on this computer, and not open in another program.";

const isAboutTheFiles = (status) => [400, 413, 422].includes(status);
const mayPass = (status) => [0, 408, 429].includes(status) || status >= 500;
const weight = ({ file }) => (file?.size ?? 0) + FORM_BYTES_A_FILE;
export const weightOf = (uploads) => uploads.reduce((sum, each) => sum + weight(each), 0);

export class Sender {
  waiting = [];
  sent = 0;
  sentBytes = 0;

  /** `limits` is {megabytes, files}, for one request. `tell` has progress, leftOut and stored. */
  constructor(limits, standIn, tell) {
    this.limits = limits;
    this.standIn = new File([standIn], "stand-in");
    this.tell = tell;
  }

  /** Resolves when nothing waits. If it throws, it can be run again to send the rest. */
  async run(signal) {
    let most = Math.min(BATCH.files, this.limits.files);
    for (let failures = 0; this.waiting.length; ) {
      const batch = await this.#nextBatch(most);
      if (!batch.length) continue;
      try {
        await post(batch, signal, (share) => this.tell.progress(share * weightOf(batch)));
        this.#finish(batch);
        this.sent += batch.length;
        this.sentBytes += weightOf(batch);
        this.tell.stored(batch);
        [failures, most] = [0, Math.min(most * 2, BATCH.files, this.limits.files)];
      } catch (error) {
        if (error.status === 401 && (await signInAgain())) continue;
        if (isAboutTheFiles(error.status) && batch.length > 1) most = Math.ceil(batch.length / 2);
        else if (isAboutTheFiles(error.status)) this.#leaveOut(batch[0], error);
        else if (!mayPass(error.status) || failures === PAUSES_MS.length) throw error;
        else await pause(PAUSES_MS[failures++]);
      }
      this.tell.progress(0);
    }
  }

  /** A browser reports a file that it cannot read as a lost connection, so each is tried first. */
  async #nextBatch(most) {
    const limit = this.limits.megabytes * MEGABYTE;
    const batch = [];
    for (const upload of this.waiting.slice(0, most)) {
      if (weight(upload) > limit) this.#leaveOut(upload, { message: this.#tooLarge(upload) });
      else if (batch.length && (upload.isRoom || weightOf([...batch, upload]) > Math.min(BATCH.bytes, limit))) break;
      else if (!(await opens(upload.file))) this.#leaveOut(upload, { message: UNOPENED });
      else if (batch.push(upload) && upload.isRoom) break;
    }
    return batch;
  }

  #tooLarge({ path }) {
    const advice = /\.zip$/i.test(path) ? "Unpack it, and add the folder." : "Split it, or ask for a smaller copy.";
    return `It is over the limit of ${number(this.limits.megabytes)} MB. ${advice}`;
  }

  /** A stand-in goes instead, so that the review itself lists the file as unread. */
  #leaveOut(upload, { status, message }) {
    this.#finish([upload]);
    if (upload.standsIn) return;
    if (upload.vacancy) this.waiting.push({ path: upload.vacancy, file: this.standIn, standsIn: true });
    // A proxy in front of the server may have a lower limit than the server knows.
    const why = status === 413 ? "It is larger than this server takes. Split it, or ask for a smaller copy." : message;
    this.tell.leftOut(upload.path, why);
  }

  #finish(uploads) {
    const done = new Set(uploads);
    this.waiting = this.waiting.filter((each) => !done.has(each));
  }
}

const opens = (file) => file?.slice(0, 1).arrayBuffer().then(() => true, () => false);

/** Sending a batch twice does no harm. It is not fetch, which cannot tell how much has gone. */
function post(batch, signal, onProgress) {
  const form = new FormData();
  form.set("start", "false");
  for (const { file, path, isRoom } of batch) {
    form.append("files", file);
    // The server trims a field, and a name may begin or end with a space.
    if (!isRoom) form.append("path", `/${path}/`);
  }
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const request = new XMLHttpRequest();
    const abort = () => request.abort();
    request.open("POST", `/api/v1${matterPath}/uploads`);
    request.responseType = "json";
    for (const header of Object.entries(OWN_PAGE)) request.setRequestHeader(...header);
    request.upload.addEventListener("progress", ({ loaded, total }) => onProgress(loaded / total));
    request.addEventListener("loadend", () => {
      signal.removeEventListener("abort", abort);
      if (request.status === 200 && request.response) return resolve();
      reject(signal.aborted ? signal.reason : new Refused(request.status, request.response?.error ?? { message: BROKEN_OFF }));
    });
    signal.addEventListener("abort", abort);
    request.send(form);
  });
}
