// The device's camera, the rear one if it has two.

import { $ } from "./dom.js";
import { showNotice } from "./stage.js";
import { Trouble } from "./stream.js";

const WANTED = { facingMode: "environment", width: { ideal: 1280 }, height: { ideal: 720 }, frameRate: { ideal: 30 } };
const ASKING_AFTER_MS = 500;
const CHECK_MS = 500;

export const video = $("#camera");
let wasRefused = false;

/** Asking again and again would nag, so after a refusal it waits until the permission is given or the user asks. */
async function mayAsk() {
  const permission = await navigator.permissions?.query({ name: "camera" }).catch(() => null);
  return !wasRefused || permission?.state === "granted";
}

export function forgetRefusal() {
  wasRefused = false;
}

async function openCamera() {
  if (!(await mayAsk())) throw new Trouble("refused");
  const asking = setTimeout(showNotice, ASKING_AFTER_MS, "asking");
  try {
    return await navigator.mediaDevices.getUserMedia({ video: WANTED });
  } catch (error) {
    wasRefused = ["NotAllowedError", "SecurityError"].includes(error.name);
    throw new Trouble(wasRefused ? "refused" : "no-camera");
  } finally {
    clearTimeout(asking);
  }
}

/** The camera is on only while `use` runs. `use` gets a function that waits for a frame, and returns its time. */
export async function withCamera(signal, use) {
  const [track] = (await openCamera()).getVideoTracks(), stop = () => track.stop();
  signal.addEventListener("abort", stop);
  try {
    if (signal.aborted) return;
    video.srcObject = new MediaStream([track]);
    await video.play();
    await use(() => nextFrame(track));
  } finally {
    signal.removeEventListener("abort", stop);
    stop();
  }
}

function nextFrame(track) {
  return new Promise((resolve, reject) => {
    const check = setInterval(() => {
      if (track.readyState !== "ended") return;
      clearInterval(check);
      reject(new Trouble("no-camera"));
    }, CHECK_MS);
    function arrived(now, metadata) {
      clearInterval(check);
      resolve(metadata?.captureTime || now);
    }
    if (video.requestVideoFrameCallback) video.requestVideoFrameCallback(arrived);
    else requestAnimationFrame(arrived);
  });
}
