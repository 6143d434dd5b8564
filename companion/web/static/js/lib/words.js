// The translator. It fills holes as `say` in companion/languages does.

import { preference } from "./preferences.js";

/** @typedef {{code: string, params?: Record<string, any>, rule?: string | null}} Saying */

/** @type {Record<string, string | Record<string, string>>} */
let messages = {};

/** Each language's name in that language, by its code. @type {Record<string, string>} */
export let languages = {};
export let language = "en";

/** Loads the language that was chosen, or else the browser's. */
export async function loadLanguage() {
  languages = await (await fetch("/api/languages")).json();
  const wishes = [preference("language"), ...navigator.languages.map((tag) => tag.split("-")[0])];
  const code = wishes.find((wish) => wish in languages) ?? "en";
  messages = await (await fetch(`/languages/${code}.json`)).json();
  language = document.documentElement.lang = code;
}

/**
 * The sentence for a code. A hole is filled by the message `hole.value` if there is one, as for colours.
 * @param {string} code
 * @param {Record<string, any>} [params]
 * @returns {string}
 */
export function t(code, params = {}) {
  let message = messages[code];
  if (message === undefined) {
    console.error(`No message for ${code}`);
    return code;
  }
  if (typeof message !== "string") {
    message = message[new Intl.PluralRules(language).select(params.count)] ?? message.other;
  }
  return message.replace(/\{(\w+)\}/g, (_, hole) =>
    // `cause` is in English, and `because` is the same as a saying.
    hole === "cause" && params.because && language !== "en" ? say(params.because) : word(hole, params[hole]),
  );
}

/** @param {string} code */
export function hasWords(code) {
  return code in messages;
}

/** @param {Saying} saying */
export function say({ code, params }) {
  return t(code, params);
}

/**
 * The name of a colour, a board or the like. One that a user made up is shown as it was typed.
 * @param {string} kind
 * @param {unknown} value
 */
export function word(kind, value) {
  return String(messages[`${kind}.${value}`] ?? value);
}

/**
 * "Ana, Boris and Clara".
 * @param {string[]} names
 */
export function listOf(names) {
  return new Intl.ListFormat(language).format(names);
}

/** @param {number} value */
export function signed(value) {
  return value < 0 ? `−${-value}` : `+${value}`;
}

/** @param {string} moment In ISO 8601. */
export function dateOf(moment) {
  return new Date(moment).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
}
