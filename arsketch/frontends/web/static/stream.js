// Keeps frames coming, and starts again after any trouble.

import { sleep } from "./dom.js";
import { Refusal } from "./server.js";
import { showNotice } from "./stage.js";

const RETRY_MS = 1000;
const NOTICE_OF_STATUS = { 400: "unreadable", 403: "scan-again", 413: "unreadable", 422: "blank", 429: "full", 503: "full" };
const FINAL = [400, 413, 422]; // the same picture would get the same answer

/** A failure that has its own notice. */
export class Trouble extends Error {}

/** Runs `attempt` until the user leaves. After a failure of this `kind` it says what is wrong, and tries again. */
export async function keepTrying(signal, attempt, kind = Error) {
  while (!signal.aborted) {
    try {
      await attempt();
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof kind)) throw error;
      if (!(error instanceof Trouble || error instanceof Refusal)) console.error(error);
      // With 404 the server has only forgotten this page, as it does while a tablet sleeps.
      if (error.status !== 404) showNotice(error instanceof Trouble ? error.message : (NOTICE_OF_STATUS[error.status] ?? "lost"));
      if (FINAL.includes(error.status)) return new Promise((resolve) => signal.addEventListener("abort", resolve));
      await sleep(error.status === 404 ? RETRY_MS / 4 : RETRY_MS);
    }
  }
}

/**
 * At each `tick`, starts an `exchange` unless `capacity()` of them are on their way: a frame is dropped, never queued.
 * An exchange gets the tick's result, and a function that says whether its answer is still the newest.
 */
export async function stream(signal, { tick, capacity, exchange }) {
  let inFlight = 0, sent = 0, shown = 0, failure = null;
  try {
    while (!signal.aborted && !failure) {
      const moment = await tick();
      if (inFlight >= capacity()) continue;
      const number = ++sent;
      const isNewest = () => !signal.aborted && number === (shown = Math.max(shown, number));
      inFlight++;
      exchange(moment, isNewest).catch((error) => (failure ??= error)).finally(() => inFlight--);
    }
  } finally {
    shown = Infinity;
  }
  if (failure) throw failure;
}

/** A `tick` for pictures that have no camera to set their pace. It stops while the page is hidden. */
export function ticker(framesPerSecond) {
  let due = 0;
  return async () => {
    let now;
    do now = await new Promise(requestAnimationFrame);
    while (now < due);
    due = Math.max(due + 1000 / framesPerSecond, now);
    return now;
  };
}

/** Decodes the answer's picture, if it has one, for as long as `use` runs. */
export async function withBitmap(blob, use) {
  const bitmap = blob.size ? await createImageBitmap(blob) : null;
  try {
    return await use(bitmap);
  } finally {
    bitmap?.close();
  }
}
