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
// A frame is slow if the link takes this long for it, or the link and the server together, beyond an empty request.
const SLOW_LINK_MS = 60, SLOW_ANSWER_MS = 130;
const QUICK = 0.35; // of those, below which a larger frame would still not be slow
// A change makes the server find the sheet afresh, so frames grow again only after a good while.
const SHRINK_AFTER_MS = 1000, GROW_AFTER_MS = 5000;

export class Link {
  #level = 0;
  #delayMs = Infinity;
  #answers = []; // since the last change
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

  record(format, roundTripMs, serverMs) {
    if (format !== this.format) return;
    const now = performance.now(), ms = roundTripMs - this.#delayMs;
    this.#answers.push({ at: now, slowness: Math.max((ms - serverMs) / SLOW_LINK_MS, ms / SLOW_ANSWER_MS) });
    if (this.#slowness(now, SHRINK_AFTER_MS) > 1) this.#change(1);
    else if (this.#slowness(now, this.#growAfterMs) < QUICK) this.#change(-1);
    else this.#answers = this.#answers.filter(({ at }) => at > now - 2 * this.#growAfterMs);
  }

  /** A frame that never came back may have been too large for the link. */
  recordLoss() {
    this.#change(1);
  }

  /** The median over the span. It is NaN until frames of this size have been sent for that long. */
  #slowness(now, spanMs) {
    if (now - this.#answers[0].at < spanMs) return NaN;
    const recent = this.#answers.filter(({ at }) => at >= now - spanMs).map(({ slowness }) => slowness);
    return recent.sort((first, second) => first - second)[recent.length >> 1];
  }

  #change(step) {
    const level = Math.min(Math.max(this.#level + step, 0), FORMATS.length - 1);
    if (level < this.#level) this.#growAfterMs = Math.min(1.5 * this.#growAfterMs, 6 * GROW_AFTER_MS);
    this.#level = level;
    this.#answers = [];
  }
}
