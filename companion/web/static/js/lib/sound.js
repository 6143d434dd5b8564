// The referee's voice, and the sounds that stand in for it.

import { table } from "./live.js";
import { preference } from "./preferences.js";
import { language } from "./words.js";

/**
 * Notes in hertz, played one after another.
 * @satisfies {Record<string, {wave: OscillatorType, beat: number, notes: number[]}>}
 */
const TUNES = {
  chime: { wave: "sine", beat: 0.11, notes: [660, 880] },
  question: { wave: "triangle", beat: 0.13, notes: [520, 520, 780] },
  foul: { wave: "sawtooth", beat: 0.22, notes: [196, 147] },
  over: { wave: "triangle", beat: 0.15, notes: [523, 659, 784, 1047, 784, 1047] },
};

/** @typedef {keyof typeof TUNES} Tune */

/** Some voices never report their end. */
const [SHORTEST_WAIT_MS, SLOWEST_LETTER_MS] = [1000, 100];

/** @type {AudioContext | undefined} */
let audio;
let hasSpoken = false;

/** Until someone chooses, the companion's own screen speaks and the phones round it keep quiet. */
export function soundIsOn() {
  return preference("sound") ? preference("sound") === "on" : (table?.host ?? false);
}

/** A browser makes no sound before the first tap or key. */
export function soundIsBlocked() {
  return navigator.userActivation?.hasBeenActive === false;
}

export function voices() {
  const all = window.speechSynthesis?.getVoices() ?? [];
  return all.filter((voice) => voice.lang.toLowerCase().split(/[-_]/)[0] === language);
}

/** A voice that works through the internet is used only if it was chosen: it is sent the players' names. */
export function chosenVoice() {
  const known = voices();
  const local = known.filter((voice) => voice.localService);
  return known.find((voice) => voice.name === preference("voice")) ?? local.find((voice) => voice.default) ?? local[0];
}

/**
 * Speaks, cutting short whatever is now stale. A tune goes first; with no tune and no voice there is a chime.
 * Gives a promise that is kept when the speech ends, if there is any.
 * @param {string} text
 * @param {Tune} [tune]
 */
export function announce(text, tune) {
  if (!soundIsOn() || soundIsBlocked()) return;
  const voice = chosenVoice();
  if (tune || !voice) play(tune ?? "chime");
  if (!voice) return;
  // Some systems read <…> and [[…]] as commands, and a name must stay a name.
  const utterance = new SpeechSynthesisUtterance(text.replace(/[<>[\]&]/g, " "));
  utterance.voice = voice;
  utterance.lang = voice.lang;
  utterance.onerror = ({ error }) => ["canceled", "interrupted"].includes(error) || play("chime");
  speechSynthesis.cancel();
  return new Promise((ended) => {
    for (const event of ["end", "error"]) utterance.addEventListener(event, ended);
    setTimeout(ended, SHORTEST_WAIT_MS + SLOWEST_LETTER_MS * text.length);
    speechSynthesis.speak(utterance);
  });
}

/** @param {Tune} name */
function play(name) {
  const { wave, beat, notes } = TUNES[name];
  audio ??= new AudioContext();
  audio.resume();
  for (const [index, frequency] of notes.entries()) {
    const start = audio.currentTime + index * beat;
    const tone = new OscillatorNode(audio, { type: wave, frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(0.2, start + 0.01);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 2 * beat);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 2 * beat);
  }
}

/** iOS drops all speech and sound until each has been started inside the handler of a tap. */
function unlock() {
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
  if (!window.speechSynthesis || hasSpoken) return;
  hasSpoken = true;
  speechSynthesis.speak(new SpeechSynthesisUtterance(""));
}

for (const event of ["click", "keyup"]) addEventListener(event, unlock, { capture: true });
addEventListener("preference:sound", () => soundIsOn() || window.speechSynthesis?.cancel());
// Chromium loads its voices only once it has been asked for them.
voices();
