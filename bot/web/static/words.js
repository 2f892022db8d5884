// The page's own words, which the server sends in the reader's language.

/** @import {Words} from "./protocol.js" */

/** @type {Words} */
let known = { language: "en", words: {} };

/** @param {Words} words */
export function learnWords(words) {
  known = words;
  document.documentElement.lang = words.language;
  for (const labelled of document.querySelectorAll("[data-word]")) {
    labelled.textContent = word(labelled.getAttribute("data-word") ?? "");
  }
}

/** For a reader whom the server does not know. */
export async function fetchWords() {
  const response = await fetch(`words?language=${encodeURIComponent(navigator.language)}`);
  learnWords(await response.json());
}

/** @param {string} key Of a label, or a card's code. */
export function word(key) {
  return known.words[key] ?? "";
}
