// What the page knows of the table, what it is saying, and which of its parts take no tap just now.

import { find, phrase, plain, words } from "./dom.js";
import { memory } from "./memory.js";

export const DOUBLE_TAP_MS = 500;
const REFUSAL_MS = 12000;

export const page = {
  table: null,
  seats: [], // this phone's, in the order of play
  note: null, // {parts, kind}: said with the hint or, if its kind is a refusal, in its place
  mended: null, // {seat, box}: the mend that this phone has just made
  // main.js adds the functions draw, show, tap and choose.
  get seat() {
    return this.seatWith(memory.shown);
  },
  seatWith(id) {
    return this.seats.find((seat) => seat.id === id);
  },
  player(id) {
    return this.table.players.find((player) => player.id === id);
  },
  boxName(key) {
    return words.box_names[this.table.boxes.find((box) => box.key === key).name];
  },
};

export function say(parts, kind = "", forMs = 0) {
  const note = { parts, kind };
  page.note = note;
  if (!forMs) return;
  setTimeout(() => {
    if (page.note === note) page.note = null;
    page.draw();
  }, forMs);
}

export function warn(key, seatId, values = {}) {
  say(phrase(key, { name: page.player(seatId).name, ...values }), "warning");
}

export function refuse(...parts) {
  say(parts, "refusal", REFUSAL_MS);
}

export function isRefused() {
  return page.note !== null && page.note.kind === "refusal";
}

// A box, throw, keep or call, which the laptop sends as the key of its words and their values.
export function inWords(entry, withDice = false) {
  const text = plain(entry.say, { ...entry, box: entry.box && page.boxName(entry.box) });
  return withDice && entry.thrown ? `${text} (${entry.thrown})` : text;
}

// What has just come under the finger takes no tap for a moment, or a double tap would count twice.
export function rest(...selectors) {
  restFor(DOUBLE_TAP_MS, ...selectors);
}

export function restFor(time, ...selectors) {
  for (const element of selectors.map(find)) {
    const until = performance.now() + time;
    if (element.matches(".resting") && element.restsUntil > until) continue;
    element.restsUntil = until;
    element.classList.add("resting");
    clearTimeout(element.waking);
    element.waking = setTimeout(() => {
      element.classList.remove("resting");
      page.draw();
    }, time);
  }
}

export function wake(selector) {
  find(selector).classList.remove("resting");
}
