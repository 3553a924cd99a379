// The class's world, to look at only.

import { request } from "./server.js";
import { openStage, showFrame } from "./stage.js";
import { keepTrying, stream, ticker, withBitmap } from "./stream.js";

const FRAMES_PER_S = 30, TIMEOUT_MS = 20000;

export function world(signal) {
  async function exchange(_, isNewest) {
    const { blob, state } = await request("GET", "world", { signal, timeoutMs: TIMEOUT_MS });
    // Not awaited, so that the server draws the next picture while this one is decoded.
    withBitmap(blob, (picture) => isNewest() && showFrame(picture, null, state));
  }
  openStage(null);
  return keepTrying(signal, () => stream(signal, { tick: ticker(FRAMES_PER_S), capacity: () => 1, exchange }));
}
