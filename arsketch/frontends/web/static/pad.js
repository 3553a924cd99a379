// The drawing pad, for finger, pen, mouse or keyboard.

import { $, keepFitted, shareOf } from "./dom.js";

const SIDE = 1200, LINE_WIDTH = 13, KEY_STEP = 30; // in the canvas's pixels
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export const canvas = $("#pad");
const context = canvas.getContext("2d", { alpha: false }), fit = keepFitted(canvas), cursor = $("#pen-cursor");

let strokes = [];
const earlier = []; // `strokes` before each change, so that clearing can be undone too
const unfinished = new Map(); // by pointer
let keyboardAt = null;

/** `revision` counts the changes. */
export const pad = {
  revision: 0,
  get isBlank() {
    return strokes.length === 0;
  },
};

function paint({ color, points }, from = 0) {
  Object.assign(context, { strokeStyle: color, lineWidth: LINE_WIDTH, lineCap: "round", lineJoin: "round" });
  context.beginPath();
  context.moveTo(points[from][0] + 0.01, points[from][1]); // a line of no length would leave no dot
  for (const point of points.slice(from)) context.lineTo(...point);
  context.stroke();
}

/** While it is blank, the pad takes the shape of its area. After that, turning the device must not crop it. */
function repaint() {
  const { clientWidth: width, clientHeight: height } = canvas.closest(".area");
  if (pad.isBlank && !earlier.length && width && height) {
    const scale = SIDE / Math.max(width, height);
    Object.assign(canvas, { width: Math.round(scale * width), height: Math.round(scale * height) });
    fit();
  }
  context.fillStyle = "#fff";
  context.fillRect(0, 0, canvas.width, canvas.height);
  for (const stroke of strokes) paint(stroke);
}

function setStrokes(changed) {
  strokes = changed;
  pad.revision++;
  $("#undo").disabled = !earlier.length;
  $("#clear").disabled = $("#done").disabled = pad.isBlank;
}

function penDown(pointer, point) {
  const stroke = { color: $("#colors :checked").value, points: [point] };
  unfinished.set(pointer, stroke);
  earlier.push(strokes);
  setStrokes([...strokes, stroke]);
  paint(stroke);
}

function penMove(pointer, points) {
  const stroke = unfinished.get(pointer);
  if (!stroke) return;
  paint(stroke, stroke.points.push(...points) - points.length - 1);
  pad.revision++;
}

function replaceStrokes(changed) {
  unfinished.clear();
  setStrokes(changed);
  repaint();
}

function pointOf(event) {
  const { x, y } = shareOf(canvas, event);
  return [x * canvas.width, y * canvas.height];
}

canvas.onpointerdown = (event) => {
  if (event.button !== 0) return;
  canvas.setPointerCapture(event.pointerId);
  cursor.classList.remove("shown");
  penDown(event.pointerId, pointOf(event));
};
canvas.onpointermove = (event) => {
  const between = event.getCoalescedEvents?.() ?? [];
  penMove(event.pointerId, (between.length ? between : [event]).map(pointOf));
};
canvas.onpointerup = canvas.onpointercancel = (event) => unfinished.delete(event.pointerId);

canvas.onkeydown = (event) => {
  const arrow = ARROWS[event.key], size = [canvas.width, canvas.height];
  if (!arrow && ![" ", "Enter"].includes(event.key)) return;
  event.preventDefault();
  keyboardAt ??= size.map((side) => side / 2);
  if (arrow) {
    keyboardAt = keyboardAt.map((at, axis) => Math.min(Math.max(at + KEY_STEP * arrow[axis], 0), size[axis]));
    penMove("keyboard", [keyboardAt]);
  } else if (!unfinished.delete("keyboard")) {
    penDown("keyboard", keyboardAt);
  }
  cursor.className = unfinished.has("keyboard") ? "shown down" : "shown";
  [cursor.style.left, cursor.style.top] = keyboardAt.map((at, axis) => `${(100 * at) / size[axis]}%`);
};
canvas.onblur = () => {
  unfinished.delete("keyboard");
  cursor.className = "";
};

$("#undo").onclick = () => replaceStrokes(earlier.pop());
$("#clear").onclick = () => {
  earlier.push(strokes);
  replaceStrokes([]);
};
new ResizeObserver(repaint).observe(canvas.closest(".area"));
setStrokes([]);
