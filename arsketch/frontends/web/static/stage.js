// The screen with the picture and its models, for all the ways in.

import { $, $$, fitAllText, keepFitted, setHeadline, setPicture, setText, shareOf, showScreen } from "./dom.js";
import { address, tell, thumbnail } from "./server.js";
import { say } from "./voice.js";

const FLASH_MS = 2000;

export const view = $("#view");
const context = view.getContext("2d", { alpha: false }), fitView = keepFitted(view);
const guesses = $$(".guess:not(#own)"), tags = new Map();

/** `visitor` is the server's path for this page's session, and `card` describes the selected model. */
export const current = { visitor: null, card: null };
let flashed = { text: "", until: 0 }, tapped = false;

export function act(action) {
  if (current.visitor) tell("POST", `${current.visitor}/action`, { body: JSON.stringify(action) });
}

/** `mainButton` is the id of the large button, if there is one. */
export function openStage(mainButton) {
  for (const button of $$("#stage .main")) button.hidden = button.id !== mainButton;
  view.hidden = true;
  showScreen("stage");
  showNotice(null);
  showState({});
}

/** Holds the visitor's place while `work` runs, and then gives it up. */
export async function asVisitor(id, work) {
  const visitor = `visitors/${id}`, leave = () => tell("DELETE", visitor, { keepalive: true });
  current.visitor = visitor;
  addEventListener("pagehide", leave);
  try {
    await work(visitor);
  } finally {
    removeEventListener("pagehide", leave);
    leave();
    if (current.visitor === visitor) {
      current.visitor = null;
      if (!$("#stage").hidden) showState({});
    }
  }
}

/** One of the template's notices, over the picture, or with null none. */
export function showNotice(name) {
  for (const notice of $$("[data-notice]")) {
    const shown = notice.dataset.notice === name;
    if (shown === !notice.hidden) continue;
    notice.hidden = !shown;
    if (shown && name !== "looking") say(notice.querySelector("h2").textContent);
  }
}

/** Shown for a moment, in place of the server's message. */
export function flash(text, ms = FLASH_MS) {
  flashed = { text, until: performance.now() + ms };
}

/** Paints a frame, and over it the patch that holds its models. */
export function showFrame(frame, patch, state) {
  if (view.hidden || view.width !== frame.width || view.height !== frame.height) {
    Object.assign(view, { width: frame.width, height: frame.height, hidden: false });
    fitView();
  }
  context.drawImage(frame, 0, 0);
  if (patch) context.drawImage(patch, ...state.corner);
  showNotice(null);
  showState(state);
  view.dispatchEvent(new Event("painted"));
}

function showState({ message, card = null, tags = [] }) {
  setText($("#message"), performance.now() < flashed.until ? flashed.text : (message ?? ""));
  showTags(tags);
  if (tapped && card) say(card.name);
  if (!card || JSON.stringify(card) !== JSON.stringify(current.card)) showCard(card);
  tapped = false;
}

function showCard(card) {
  if (!card && !current.card && $("#own").disabled) return;
  current.card = card;
  setHeadline(card?.heading, card?.name);
  setText($("#announcement"), card ? `${card.heading} ${card.name}` : "");
  guesses.forEach((button, index) => {
    const guess = card?.guesses[index];
    showChoice(button, guess && thumbnail(guess.label), card?.choice === index);
    setText(button.lastElementChild, guess?.name ?? "");
  });
  const own = card && address(`${current.visitor}/drawing`, { id: card.id, born: card.born });
  showChoice($("#own"), own, card?.choice === null);
  for (const button of $$("#keepsakes button")) button.disabled = !card;
  fitAllText();
  if (card) say(card.name);
}

function showChoice(button, picture, chosen) {
  button.disabled = !picture;
  button.setAttribute("aria-pressed", chosen);
  button.setAttribute("aria-hidden", !picture);
  setPicture(button.firstElementChild, picture);
}

/** The names beside a picture's several things. They are buttons, so that a keyboard can reach each model. */
function showTags(shown) {
  for (const [id, button] of tags) {
    if (shown.some((tag) => tag.id === id)) continue;
    button.remove();
    tags.delete(id);
  }
  for (const { id, name, selected, at } of shown) {
    if (!tags.has(id)) tags.set(id, $("#tags").appendChild(document.createElement("button")));
    const button = tags.get(id);
    setText(button, name);
    button.onclick = () => poke({ action: "select", id });
    button.setAttribute("aria-pressed", selected);
    const margin = `${0.3 * name.length + 0.9}rem`; // about half its width, so that it stays in the picture
    button.style.left = `clamp(${margin}, ${100 * at[0]}%, 100% - ${margin})`;
    button.style.top = `max(${100 * at[1]}%, 2rem)`;
  }
}

function poke(action) {
  act(action);
  tapped = tags.size === 0; // among several, a change of selection says the name
}

view.onclick = (event) => poke({ action: "tap", ...shareOf(view, event) });
view.onkeydown = (event) => {
  if (current.card && [" ", "Enter"].includes(event.key)) poke({ action: "select", id: current.card.id });
};
guesses.forEach((button, index) => (button.onclick = () => act({ action: "guess", index })));
$("#own").onclick = () => act({ action: "own" });
