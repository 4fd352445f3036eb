// Each seat's draft: what has been tapped for one throw of one player, and not yet sent.

import { memory } from "./memory.js";
import { page, warn } from "./page.js";
import { block } from "./resting.js";

export const HAND = 5;
export const PAUSE_MS = 1500; // keys that come sooner than this are one run

export function draftOf(id) {
  return memory.drafts.find((draft) => draft.seat === id);
}

export function hasKeys(id) {
  const draft = draftOf(id);
  return draft.keys.length > 0 && !draft.isSent;
}

export function newDraft(seat, dice) {
  const kept = [];
  for (const face of seat.task === "play" ? seat.kept : []) {
    kept.push(dice.findIndex((each, at) => each === face && !kept.includes(at)));
  }
  const { id, revision, task } = seat;
  const choices = { isCalling: false, box: null, amount: null };
  // `kept` holds places among the dice.
  return { seat: id, revision, task, dice, kept, keys: [], isSent: false, ...choices };
}

// The dice on record, until the first key: from then on, those that are kept and the new ones.
export function facesShown({ dice, kept, keys }) {
  const newFaces = [...keys];
  return [0, 1, 2, 3, 4].map((at) => (kept.includes(at) || !keys.length ? dice[at] : newFaces.shift()));
}

export function keptFaces({ dice, kept }) {
  return dice.filter((face, at) => kept.includes(at));
}

export function areSameDice(one, other) {
  return `${[...one].sort()}` === `${[...other].sort()}`;
}

// After news from the laptop, or an answer: keep each draft only if its turn is still the same.
export function checkDrafts() {
  memory.drafts = page.seats.map((seat) => checked(draftOf(seat.id), seat));
}

function checked(draft, seat) {
  const { dice } = page.player(seat.id);
  if (!draft) return newDraft(seat, dice);
  const mustNowWait = seat.task === "wait" && draft.task !== "wait";
  if (draft.revision === seat.revision && !mustNowWait) return inTheSameTurn(draft, seat);
  if (draft.keys.length && !draft.isSent) {
    warn("keys_dropped", seat.id);
    page.dropped = [...keptFaces(draft), ...draft.keys];
    if (seat.id === memory.shown) block(PAUSE_MS, "#keypad"); // for the rest of their run
  }
  // Dice stay where they were keyed in, so that a thumb finds the ones to keep.
  const asKeyed = facesShown(draft);
  return newDraft(seat, draft.isSent && areSameDice(asKeyed, dice) ? asKeyed : dice);
}

function inTheSameTurn(draft, seat) {
  if (seat.task !== "play") Object.assign(draft, { isCalling: false, box: null, amount: null });
  // At the bell, five keys must mean all five dice as they lie.
  if (seat.task !== draft.task && !draft.keys.length) draft.kept = newDraft(seat, draft.dice).kept;
  draft.task = seat.task;
  const wasRefused = draft.isSent && !memory.pending;
  return wasRefused ? { ...newDraft(seat, draft.dice), kept: draft.kept } : draft;
}
