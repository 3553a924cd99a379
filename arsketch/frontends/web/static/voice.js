// Says names aloud. Only a voice on the device itself is used, since the others send the words to their maker.

import { $ } from "./dom.js";

const button = $("#voice"), speech = window.speechSynthesis;
const isOn = () => button.getAttribute("aria-pressed") === "true";

function localVoice() {
  const language = document.documentElement.lang;
  const voices = speech.getVoices().filter((voice) => voice.localService && voice.lang.startsWith(language));
  return voices.find((voice) => voice.default) ?? voices.find((voice) => voice.lang === navigator.language) ?? voices[0];
}

export function say(words) {
  const voice = speech && isOn() && localVoice();
  if (!voice) return;
  speech.cancel();
  speech.speak(Object.assign(new SpeechSynthesisUtterance(words), { voice, lang: voice.lang, rate: 0.9 }));
}

button.onclick = () => {
  button.setAttribute("aria-pressed", !isOn());
  speech?.cancel();
  localStorage.setItem("voice", isOn());
};
try {
  button.setAttribute("aria-pressed", localStorage.getItem("voice") ?? true);
} catch {
  // A browser that blocks cookies blocks this too. The voice then starts switched on.
}
speech?.getVoices(); // they start loading when first asked for
addEventListener("click", () => say(""), { once: true }); // Safari speaks only after it once has during a tap
