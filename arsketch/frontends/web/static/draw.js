// Draw: the pad with its running guess, and then the drawing brought to life.

import { $, drawScaled, setHeadline, setText, showScreen, sleep, toBlob } from "./dom.js";
import { canvas, pad } from "./pad.js";
import { request, thumbnail } from "./server.js";
import { bringToLife } from "./still.js";
import { say } from "./voice.js";

const GUESS_SIDE = 480, GUESS_PAUSE_MS = 700;
const { invitation, guessHeading } = $("#draw").dataset;

export async function draw(signal) {
  while (!signal.aborted) {
    showScreen("draw");
    const drawing = new AbortController(), finish = () => drawing.abort();
    signal.addEventListener("abort", finish, { signal: drawing.signal });
    $("#done").onclick = finish;
    keepGuessing(drawing.signal);
    await new Promise((resolve) => drawing.signal.addEventListener("abort", resolve));
    if (!signal.aborted) await bringToLife(signal, toBlob(canvas, "image/png"), "draw-more", true);
  }
}

/** A guess that the server has no time for is asked for again, with whatever has been drawn by then. */
async function keepGuessing(signal) {
  let guessed = null;
  setHeadline("", invitation);
  while (!signal.aborted) {
    const revision = pad.revision;
    if (revision !== guessed) {
      const guess = pad.isBlank ? {} : await askForGuess(signal).catch(() => null);
      if (guess && !signal.aborted) {
        guessed = revision;
        showGuess(guess);
      }
    }
    await sleep(GUESS_PAUSE_MS);
  }
}

async function askForGuess(signal) {
  const body = await toBlob(drawScaled(canvas, canvas.width, canvas.height, GUESS_SIDE), "image/jpeg", 0.95);
  return JSON.parse(await (await request("POST", "guess", { body, signal })).blob.text());
}

function showGuess({ label, name }) {
  if (!label) return setHeadline("", invitation);
  if (name !== $("#name").textContent) say(`${name}?`);
  setHeadline(guessHeading, name, thumbnail(label));
  setText($("#announcement"), `${guessHeading} ${name}`);
}
