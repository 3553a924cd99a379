// Take it home. The photo and the clip are made on the device, from what it shows.

import { $, toBlob } from "./dom.js";
import { request } from "./server.js";
import { current, flash, view } from "./stage.js";

const CLIP_MS = 8000, MODEL_TIMEOUT_MS = 30000;
// H.264 first, since it plays everywhere. Safari takes plain "video/mp4" to mean it.
const CLIP_TYPES = ["video/mp4;codecs=avc1", "video/webm", "video/mp4"];
const { saved, recording, failed } = $("#keepsakes").dataset;

let recorder = null;

const fileName = (suffix) => `arsketch-${(current.card?.name ?? "").replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 40)}.${suffix}`;

function download(blob, name) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  flash(saved);
}

/** Paints the view on the canvas, with a lone model's name. */
function paintCaptioned(canvas) {
  const context = canvas.getContext("2d"), size = Math.min(canvas.width, canvas.height) / 14;
  context.drawImage(view, 0, 0, canvas.width, canvas.height);
  if (current.card && !$("#tags").childElementCount) {
    const place = [current.card.name, canvas.width / 2, canvas.height - 0.7 * size, 0.9 * canvas.width];
    Object.assign(context, { font: `800 ${size}px Manrope`, textAlign: "center", lineJoin: "round" });
    Object.assign(context, { lineWidth: size / 3, strokeStyle: "#fff", fillStyle: "#23283c" });
    context.strokeText(...place);
    context.fillText(...place);
  }
  return canvas;
}

/** Phones play only even sizes. */
const newCanvas = () => Object.assign(document.createElement("canvas"), { width: view.width & ~1, height: view.height & ~1 });

$("#save-photo").onclick = async () => {
  const name = fileName("jpg");
  download(await toBlob(paintCaptioned(newCanvas()), "image/jpeg", 0.92), name);
};

$("#save-clip").onclick = () => {
  if (recorder) return recorder.stop();
  const canvas = paintCaptioned(newCanvas()), paint = () => paintCaptioned(canvas), chunks = [];
  const mimeType = CLIP_TYPES.find((type) => MediaRecorder.isTypeSupported(type));
  const name = fileName(mimeType.includes("mp4") ? "mp4" : "webm");
  recorder = new MediaRecorder(canvas.captureStream(), { mimeType });
  const timer = setTimeout(() => recorder.stop(), CLIP_MS);
  recorder.ondataavailable = ({ data }) => chunks.push(data);
  recorder.onstop = () => {
    clearTimeout(timer);
    view.removeEventListener("painted", paint);
    $("#save-clip").setAttribute("aria-pressed", false);
    recorder = null;
    const clip = new Blob(chunks, { type: mimeType });
    if (clip.size) download(clip, name);
    else flash(failed);
  };
  view.addEventListener("painted", paint);
  $("#save-clip").setAttribute("aria-pressed", true);
  flash(recording, CLIP_MS);
  recorder.start();
};

$("#save-model").onclick = () =>
  request("GET", `${current.visitor}/model`, { timeoutMs: MODEL_TIMEOUT_MS }).then(
    ({ blob, state }) => download(blob, state.name),
    () => flash(failed),
  );
