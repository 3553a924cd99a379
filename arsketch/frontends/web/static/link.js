// Chooses how large the camera's frames are, and how many are on their way, to suit the link.

import { request } from "./server.js";

const FORMATS = [
  { side: 1280, quality: 0.7 },
  { side: 960, quality: 0.6 },
  { side: 800, quality: 0.55 },
  { side: 640, quality: 0.5 },
];
const FRAME_MS = 1000 / 30;
const PINGS = 3;
// The time that a frame spends on the link, beyond the delay that even an empty request has.
const SLOW_MS = 60, QUICK_MS = 20;
// A change makes the server find the sheet afresh, so frames grow again only after a good while.
const SHRINK_AFTER_MS = 700, GROW_AFTER_MS = 5000;

export class Link {
  #level = 0;
  #delayMs = Infinity;
  #transfers = []; // since the last change: when each ended, and how long it took
  #growAfterMs = GROW_AFTER_MS;

  async measureDelay(signal) {
    for (let count = 0; count < PINGS; count++) {
      const began = performance.now();
      await request("GET", "ping", { signal });
      this.#delayMs = Math.min(this.#delayMs, performance.now() - began);
    }
  }

  get format() {
    return FORMATS[this.#level];
  }

  /** Two, so that one travels while the server works on the other, and more to span a long delay. */
  get capacity() {
    return Math.min(2 + Math.round(this.#delayMs / FRAME_MS), 4);
  }

  /** `linkMs` is a frame's round trip less the server's own time. */
  record(format, linkMs) {
    if (format !== this.format) return;
    const now = performance.now();
    this.#transfers.push({ at: now, ms: linkMs - this.#delayMs });
    if (this.#medianMs(now, SHRINK_AFTER_MS) > SLOW_MS) this.#change(1);
    else if (this.#medianMs(now, this.#growAfterMs) < QUICK_MS) this.#change(-1);
    else this.#transfers = this.#transfers.filter(({ at }) => at > now - 2 * this.#growAfterMs);
  }

  /** A frame that never came back may have been too large for the link. */
  recordLoss() {
    this.#change(1);
  }

  /** NaN until frames of this size have been sent for that long. */
  #medianMs(now, spanMs) {
    if (now - this.#transfers[0].at < spanMs) return NaN;
    const recent = this.#transfers.filter(({ at }) => at >= now - spanMs).map(({ ms }) => ms);
    return recent.sort((first, second) => first - second)[recent.length >> 1];
  }

  #change(step) {
    const level = Math.min(Math.max(this.#level + step, 0), FORMATS.length - 1);
    if (level < this.#level) this.#growAfterMs = Math.min(1.5 * this.#growAfterMs, 6 * GROW_AFTER_MS);
    this.#level = level;
    this.#transfers = [];
  }
}
