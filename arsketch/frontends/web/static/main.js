// Opens the way in that the address names, so that the browser's Back button works.

import { fitAllText, showScreen } from "./dom.js";
import { draw } from "./draw.js";
import "./keepsakes.js";
import { live } from "./live.js";
import { photo } from "./photo.js";
import { world } from "./world.js";

const WAYS = new Map(Object.entries({ live, photo, draw, world }));

let leaving = new AbortController();

function route() {
  leaving.abort();
  leaving = new AbortController();
  const name = location.hash.slice(1), isOffered = WAYS.has(name) && document.querySelector(`a[href="#${name}"]`);
  document.body.dataset.way = isOffered ? name : "";
  if (isOffered) WAYS.get(name)(leaving.signal);
  else showScreen("home");
}

addEventListener("hashchange", route);
addEventListener("resize", fitAllText);
document.fonts.addEventListener("loadingdone", fitAllText);
route();
