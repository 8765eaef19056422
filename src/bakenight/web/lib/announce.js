/** Telling the reader something: to a screen reader, aloud, or as a passing note. */

import { h, make } from "./dom.js";
import { language } from "./i18n.js";
import { settings } from "./settings.js";

const KEPT_ANNOUNCEMENTS = 20;
const MAX_WAITING_SPEECH = 3;
const MAX_TOASTS = 2;

const spoken = make(
  h("div", { id: "announcer", class: "sr-only", role: "log", "aria-live": "polite" }),
);
const toasts = make(h("div", { class: "toasts", role: "status" }));
document.body.append(spoken, toasts);

const waitingSpeech = /** @type {Set<SpeechSynthesisUtterance>} */ (new Set());
let voiceUnlocked = false;
let overheard = false;

/** iOS drops all speech, and says nothing of it, until some has been asked for inside a tap. */
function unlockVoice() {
  if (voiceUnlocked || !settings.readAloud || !canSpeak()) return;
  voiceUnlocked = true;
  speechSynthesis.speak(new SpeechSynthesisUtterance(""));
}

addEventListener("click", unlockVoice, true);

/**
 * Tell a screen reader, and say it aloud if the reader has asked for that.
 * @param {string} text
 */
export function announce(text) {
  spoken.append(make(h("p", null, text)));
  while (spoken.childElementCount > KEPT_ANNOUNCEMENTS) spoken.firstElementChild?.remove();
  if (settings.readAloud) speak(text);
}

/** Forget what was said, before a device changes hands. */
export function hush() {
  spoken.replaceChildren();
  toasts.replaceChildren();
  stopSpeaking();
}

/** Speech that was dropped never ends, so the backlog is forgotten here, not counted down. */
export function stopSpeaking() {
  waitingSpeech.clear();
  if (canSpeak()) speechSynthesis.cancel();
}

export function canSpeak() {
  return "speechSynthesis" in window;
}

/** @param {boolean} is Rivals are at this device, so that only `speakToAll` is heard. */
export function setOverheard(is) {
  if (is && !overheard) stopSpeaking();
  overheard = is;
}

/** @param {string} text Said aloud, unless it would be overheard. */
export function speak(text) {
  if (!overheard) speakToAll(text);
}

/**
 * Say what anyone may know. A backlog is dropped, so that the voice keeps up with the game.
 * @param {string} text
 */
export function speakToAll(text) {
  if (!canSpeak()) return;
  if (waitingSpeech.size >= MAX_WAITING_SPEECH) stopSpeaking();
  const utterance = new SpeechSynthesisUtterance(text);
  utterance.lang = language();
  waitingSpeech.add(utterance);
  utterance.onend = utterance.onerror = () => waitingSpeech.delete(utterance);
  speechSynthesis.speak(utterance);
}

/**
 * Show a note under the top bar for as long as it takes to read. It never takes a tap.
 * @param {string} text
 */
export function toast(text) {
  const note = make(h("p", { class: "toast" }, text));
  // Behind a modal dialog the note would be dimmed, and silent to a screen reader.
  const front = [...document.querySelectorAll("dialog[open]")].pop() ?? document.body;
  if (toasts.parentNode !== front) {
    front.append(toasts);
    front.addEventListener("close", () => document.body.append(toasts), { once: true });
  }
  for (const old of [...toasts.children]) if (old.textContent === text) old.remove();
  toasts.append(note);
  while (toasts.childElementCount > MAX_TOASTS) toasts.firstElementChild?.remove();
  setTimeout(() => note.remove(), 3000 + 60 * text.length);
  if (settings.readAloud) speak(text);
}
