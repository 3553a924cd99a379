// Live: sends the camera's frames, and shows each with the patch that comes back for it.

import { forgetRefusal, video, withCamera } from "./camera.js";
import { $, drawScaled, showScreen, toBlob } from "./dom.js";
import { Link } from "./link.js";
import { Refusal, request } from "./server.js";
import { act, asVisitor, openStage, showFrame, view } from "./stage.js";
import { keepTrying, stream, withBitmap } from "./stream.js";

const spareCanvases = [];

export async function live(signal) {
  if (!isSecureContext) return guideToHttps();
  openStage("capture");
  forgetRefusal();
  const link = new Link();
  // The camera stays on through the server's troubles, and is opened again only after its own.
  const stayConnected = (tick) => keepTrying(signal, () => connect(signal, link, tick), Refusal);
  await keepTrying(signal, () => withCamera(signal, stayConnected));
}

async function connect(signal, link, tick) {
  await link.measureDelay(signal);
  const { state } = await request("POST", "live");
  await asVisitor(state.id, (visitor) => {
    const exchange = (takenAt, isNewest) => exchangeFrame(signal, visitor, link, takenAt, isNewest);
    return stream(signal, { tick, capacity: () => link.capacity, exchange });
  });
}

async function exchangeFrame(signal, visitor, link, takenAt, isNewest) {
  if (!video.videoWidth) return; // as while a phone turns
  const format = link.format;
  const frame = drawScaled(video, video.videoWidth, video.videoHeight, format.side, spareCanvases.pop());
  try {
    const body = await toBlob(frame, "image/jpeg", format.quality), sentAt = performance.now();
    const { blob, state } = await request("POST", `${visitor}/frame`, { query: { time: takenAt / 1000 }, body, signal });
    if (!state) return; // a newer frame overtook it
    link.record(format, performance.now() - sentAt, state.ms);
    await withBitmap(blob, (patch) => {
      if (!isNewest()) return;
      showFrame(frame, patch, state);
      const detail = { takenAt, sent: body.size, received: blob.size, side: format.side };
      view.dispatchEvent(new CustomEvent("liveframe", { detail })); // for benchmarks/web.py
    });
  } catch (error) {
    if (error.timedOut && format === link.format) link.recordLoss();
    throw error;
  } finally {
    spareCanvases.push(frame);
  }
}

/** Browsers give the camera only to HTTPS, or to this very computer. */
function guideToHttps() {
  const secure = Object.assign(new URL(location.href), { protocol: "https:", port: document.body.dataset.securePort });
  $("#go-secure").href = secure;
  showScreen("warning");
}

$("#capture").onclick = () => act({ action: "capture" });
$('[data-notice="refused"] [data-again]').onclick = forgetRefusal;
