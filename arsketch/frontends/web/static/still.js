// Brings one picture to life: a photo, or a finished drawing.

import { $$ } from "./dom.js";
import { request } from "./server.js";
import { asVisitor, openStage, showFrame, showNotice } from "./stage.js";
import { keepTrying, stream, ticker, withBitmap } from "./stream.js";

const READING_TIMEOUT_MS = 120000; // a whole class's pictures may be ahead of it
const FRAME_TIMEOUT_MS = 20000; // its frames give way to those pictures, and to live cameras
const FRAMES_PER_S = 30;

/**
 * Resolves when the user presses the large button, `backButton`, or leaves. `picture` is a promise of a file.
 * One that is known to be `upright` is never turned.
 */
export async function bringToLife(outerSignal, picture, backButton, upright = false) {
  const controller = new AbortController(), { signal } = controller, stop = () => controller.abort();
  outerSignal.addEventListener("abort", stop, { signal });
  for (const button of $$(`#${backButton}, [data-again]`)) button.addEventListener("click", stop, { signal });
  openStage(backButton);
  showNotice("looking");
  keepTrying(signal, async () => {
    const options = { query: { upright }, body: await picture, signal, timeoutMs: READING_TIMEOUT_MS };
    const { blob, state } = await request("POST", "still", options);
    await asVisitor(state.id, (visitor) => withBitmap(blob, (backdrop) => animate(signal, visitor, backdrop)));
  });
  await new Promise((resolve) => signal.addEventListener("abort", resolve));
}

function animate(signal, visitor, backdrop) {
  async function exchange(now, isNewest) {
    const options = { query: { time: now / 1000 }, signal, timeoutMs: FRAME_TIMEOUT_MS };
    const { blob, state } = await request("POST", `${visitor}/frame`, options);
    if (state) await withBitmap(blob, (patch) => isNewest() && showFrame(backdrop, patch, state));
  }
  return stream(signal, { tick: ticker(FRAMES_PER_S), capacity: () => 2, exchange });
}
