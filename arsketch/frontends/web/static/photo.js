// Photo: a picture from the device's camera app or its album. Neither needs HTTPS.

import { $, drawScaled, showScreen, toBlob } from "./dom.js";
import { bringToLife } from "./still.js";

const MAX_BYTES = 700000, MAX_SIDE = 2000;

const inputs = [$("#camera-file"), $("#chosen-file")];

export async function photo(signal) {
  while (!signal.aborted) {
    showScreen("photo");
    const file = await chosenFile(signal);
    if (file) await bringToLife(signal, shrunk(file), "new-photo");
  }
}

function chosenFile(signal) {
  return new Promise((resolve) => {
    signal.addEventListener("abort", () => resolve(null));
    for (const input of inputs) {
      input.value = ""; // or the same file could not be chosen twice
      input.onchange = () => resolve(input.files[0]);
    }
  });
}

/** A camera's JPEG is far larger than is needed. Any other file is left to the server, which reads more kinds. */
async function shrunk(file) {
  if (file.type !== "image/jpeg" || file.size < MAX_BYTES) return file;
  try {
    const bitmap = await createImageBitmap(file); // which is upright, as a viewer shows it
    const canvas = drawScaled(bitmap, bitmap.width, bitmap.height, MAX_SIDE);
    bitmap.close();
    return await toBlob(canvas, "image/jpeg", 0.9);
  } catch {
    return file;
  }
}

$("#take-photo").hidden = !("capture" in inputs[0]); // a laptop's browser has no camera app to open
$("#take-photo").onclick = () => inputs[0].click();
$("#choose-photo").onclick = () => inputs[1].click();
