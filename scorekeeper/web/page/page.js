// What the page knows of the table, and what it is saying.

import { phrase } from "./dom.js";
import { memory } from "./memory.js";

const REFUSAL_MS = 12000;

export const page = {
  table: null,
  seats: [], // this phone's, in the order of play
  proposals: [],
  note: null, // {parts, kind}: said with the hint or, if its kind is a refusal, in its place
  dropped: [], // the dice of the keys that were dropped last, with the rest of their run
  justPlaced: null, // the seat whose last keys the bell placed, if nothing has begun since
  mended: null, // {seat, box}: the mend that this phone has just made
  // main.js adds the functions draw, show, tap and choose.
  get seat() {
    return this.seatWith(memory.shown);
  },
  get isSeated() {
    return this.seats.some((seat) => this.player(seat.id).place !== null);
  },
  seatWith(id) {
    return this.seats.find((seat) => seat.id === id);
  },
  player(id) {
    return this.table.players.find((player) => player.id === id);
  },
  lastScore(id) {
    const { name, points, last } = this.player(id);
    return { why: "scored", name, points: points[last], box: this.boxName(last) };
  },
  boxName(key) {
    return this.table.boxes.find((box) => box.key === key).name;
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
