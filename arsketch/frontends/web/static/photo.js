// Photo: a picture from the device's camera app or its album. Neither needs HTTPS.

import { $, drawScaled, showScreen, toBlob } from "./dom.js";
import { Refusal } from "./server.js";
import { bringToLife } from "./still.js";

const SMALL_BYTES = 700000, MAX_SIDE = 2000;
const MAX_BYTES = Number($("#photo").dataset.maxBytes);

const inputs = [$("#camera-file"), $("#chosen-file")];

export async function photo(signal) {
  while (!signal.aborted) {
    showScreen("photo");
    const file = await chosenFile(signal);
    if (file) await bringToLife(signal, prepared(file), "new-photo");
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
async function prepared(file) {
  if (file.type === "image/jpeg" && file.size > SMALL_BYTES) {
    const bitmap = await createImageBitmap(file).catch(() => null); // which is upright, as a viewer shows it
    if (bitmap) {
      const canvas = drawScaled(bitmap, bitmap.width, bitmap.height, MAX_SIDE);
      bitmap.close();
      return toBlob(canvas, "image/jpeg", 0.9);
    }
  }
  // Both are found out here, since an upload that breaks off would look like a lost connection.
  if (file.size > MAX_BYTES) throw new Refusal(413);
  return file.arrayBuffer().catch(() => Promise.reject(new Refusal(400)));
}

$("#take-photo").hidden = !("capture" in inputs[0]); // a laptop's browser has no camera app to open
$("#take-photo").onclick = () => inputs[0].click();
$("#choose-photo").onclick = () => inputs[1].click();
