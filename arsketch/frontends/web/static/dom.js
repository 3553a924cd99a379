// Small helpers for the page's elements. Text is only ever set as text, never as HTML.

export const $ = (selector) => document.querySelector(selector);
export const $$ = (selector) => [...document.querySelectorAll(selector)];

// How far words shrink, and whether they may be broken at that size.
const FITS = [...[1, 0.9, 0.8, 0.7].map((fit) => [fit, false]), ...[0.8, 0.7, 0.6, 0.5, 0.4].map((fit) => [fit, true])];

/** Shrinks the words if they are too long for their box, and only then breaks them. */
function fitText(element) {
  for (const [fit, broken] of FITS) {
    element.style.setProperty("--fit", fit);
    element.classList.toggle("broken", broken);
    if (element.scrollWidth <= element.clientWidth && element.scrollHeight <= element.clientHeight + 2) return;
  }
}

export function fitAllText() {
  $$(".label, #name, #heading").forEach(fitText);
}

/** It is called for every frame, so it leaves an unchanged element alone. */
export function setText(element, text) {
  if (element.textContent === text) return;
  element.textContent = text;
  fitText(element);
}

/** With no address, or one that gives no picture, the image is left empty. */
export function setPicture(image, address) {
  if (image.dataset.address === (address ?? "")) return;
  image.dataset.address = address ?? "";
  image.onerror = () => image.removeAttribute("src");
  image.removeAttribute("src");
  if (address) image.src = address;
}

export function setHeadline(heading = "", name = "", picture = null) {
  $("#headline-picture").hidden = !picture;
  setPicture($("#headline-picture"), picture);
  setText($("#heading"), heading);
  setText($("#name"), name);
}

export function showScreen(id) {
  for (const section of $$("main > section")) section.hidden = section.id !== id;
  document.body.dataset.screen = id;
  setHeadline();
  fitAllText();
  ($(`#${id} [tabindex]`) ?? $(`#${id}`)).focus({ preventScroll: true });
}

/** Keeps a canvas as large as its area allows. Returns the function to call when the canvas changes shape. */
export function keepFitted(canvas) {
  const picture = canvas.parentElement, area = picture.parentElement;
  function fit() {
    // An upright phone's camera is much taller than the sheet, so its ends may be cut off to show the sheet larger.
    const neededHeight = document.body.dataset.way === "live" ? Math.min(canvas.width, canvas.height) : canvas.height;
    const scale = Math.min(area.clientWidth / canvas.width, area.clientHeight / neededHeight);
    picture.style.width = `${scale * canvas.width}px`;
    picture.style.height = `${scale * canvas.height}px`;
  }
  new ResizeObserver(fit).observe(area);
  return fit;
}

/** Where a pointer is on an element, as shares of its width and height. */
export function shareOf(element, { clientX, clientY }) {
  const box = element.getBoundingClientRect();
  return { x: (clientX - box.left) / box.width, y: (clientY - box.top) / box.height };
}

/** Draws the source on the canvas, with at most `side` pixels along its longer side. */
export function drawScaled(source, width, height, side, canvas = document.createElement("canvas")) {
  const scale = Math.min(side / Math.max(width, height), 1);
  const size = [Math.round(width * scale), Math.round(height * scale)];
  if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;
  const context = canvas.getContext("2d", { alpha: false });
  context.imageSmoothingQuality = scale < 0.5 ? "high" : "low"; // the quick kind would skip over thin lines
  context.drawImage(source, 0, 0, ...size);
  return canvas;
}

export const toBlob = (canvas, type, quality) => new Promise((resolve) => canvas.toBlob(resolve, type, quality));
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
