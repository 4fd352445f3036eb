// The six keys. A run of keys makes one throw at most: any that run on past it begin no other.

import { enable, find, isEnabled, words } from "./dom.js";
import { areSameDice, draftOf, HAND, keptFaces, PAUSE_MS } from "./drafts.js";
import { memory } from "./memory.js";
import { closeMend, pressForMend } from "./mend.js";
import { page, refuse, say, warn } from "./page.js";
import { endAnnouncement } from "./passing.js";
import { answersTheDoubt, openQuestion } from "./questions.js";
import { block, DOUBLE_TAP_MS, wake } from "./resting.js";

const AFTER_FIVE_MS = 700;
const AFTER_THE_BELL_MS = 3000;
const LONGEST_PAUSE_MS = 3000;
const TO_A_BOX_MS = 5000; // a box that is tapped this soon after some keys is meant for their dice

let lastKey = { face: 0, at: -Infinity };
let longestGap = 0;
let run = null; // the keys of the dice that were just sent, and any that have followed
let leftOut = 0; // how many keys in a row have not been taken, apart from those

export function canThrow(seat) {
  return !memory.pending && ["play", "place"].includes(seat.task) && seat.throwsLeft > 0;
}

// Whether a box that is tapped now would be meant for dice that were not taken. It says so once.
export function followsLostKeys() {
  const mayBeAThrow = leftOut > 1 || (leftOut === 1 && draftOf(memory.shown).kept.length > 0);
  const wereLost = mayBeAThrow && performance.now() - lastKey.at < TO_A_BOX_MS;
  leftOut = 0;
  return wereLost;
}

export function drawKeys() {
  const { seat } = page;
  let isWanted = (canThrow(seat) && draftOf(seat.id).kept.length < HAND) || seat.task === "tiebreak";
  if (memory.mend) isWanted = memory.mend.step === "dice";
  // One player may answer how the dice lie with keys, but on a shared phone they may be the next's.
  if (openQuestion() && !(memory.doubt && page.seats.length === 1)) isWanted = false;
  for (const key of find("#keys").children) enable(key, isWanted && !memory.pending);
  // Amounts have the same names as the keys, so a screen reader is given only one of the two.
  find("#keys").setAttribute("aria-hidden", String(!find("#amounts").hidden));
}

function press(face, key) {
  const gap = performance.now() - lastKey.at;
  const isBounce = face === lastKey.face && gap < DOUBLE_TAP_MS;
  const isOfTheRun = run !== null && gap < run.pause && page.seatWith(run.seat) && find("#keys").matches(".resting");
  lastKey = { face, at: performance.now() };
  if (isEnabled(key)) take(face, gap);
  else if (isOfTheRun) runOn(face, isBounce);
  else if (find("#keypad").matches(".resting")) dropWithTheRest(face);
  else if (!isBounce || leftOut || page.table.stage === "playing") leaveOut(gap); // or it doubles a tie-break die
  page.draw();
}

function take(face, gap) {
  const { seat } = page;
  const draft = draftOf(seat.id);
  const { keys, box } = memory.mend || draft;
  longestGap = keys.length ? Math.max(longestGap, gap) : 0;
  endAnnouncement();
  [page.note, run, leftOut] = [null, null, 0];
  if (memory.mend) {
    if (pressForMend(face)) endRun(seat, [], keys, { box });
  } else if (seat.task === "tiebreak") {
    memory.doubt = null;
    block(AFTER_FIVE_MS, "#keys");
    page.tap({ do: "tiebreak", die: face }, seat);
  } else {
    Object.assign(draft, { isCalling: false, box: null });
    keys.push(face);
    const kept = keptFaces(draft);
    if (kept.length + keys.length < HAND) return;
    if (answersTheDoubt(keys)) return;
    endRun(seat, kept, keys, { isThrow: seat.task === "play" });
    page.tap({ do: seat.task === "place" ? "place" : "throw", dice: [...kept, ...keys], kept }, seat);
    if (seat.task === "place") holdTheBoxes(seat.id);
  }
}

// Dice at the bell end their turn, but habit taps a box after them, which would begin the next.
export function holdTheBoxes(id) {
  page.justPlaced = id;
  block(AFTER_THE_BELL_MS, "#middle");
}

// Another player's name has been tapped, so the next keys are theirs.
export function forgetTheRun() {
  if (run) wake("#keys");
  run = null;
}

// The keys rest until there has been a pause, which is longer for someone who keys slowly.
function endRun(seat, kept, keys, purpose) {
  const pause = Math.max(kept.length ? PAUSE_MS : AFTER_FIVE_MS, Math.min(2 * longestGap, LONGEST_PAUSE_MS));
  run = { seat: seat.id, pause, keys: [...keys], sent: [...kept, ...keys], extra: 0, purpose };
  block(pause, "#keys");
}

// The last five keys may be the dice: after a keep, a stray key or the bell, people key in all five.
function runOn(face, isBounce) {
  const { seat, keys, sent, purpose } = run;
  run.pause = Math.max(run.pause, PAUSE_MS);
  block(run.pause, "#keys");
  keys.push(face);
  run.extra += 1;
  const lastFive = keys.slice(-HAND);
  const mayBeTheDice = lastFive.length === HAND && run.extra < HAND; // five more are another throw
  const others = mayBeTheDice && !areSameDice(lastFive, sent) ? [lastFive] : [];
  const isOnlyABounce = isBounce && run.extra === 1 && !(keys.length === HAND && others.length);
  if (isOnlyABounce) return;
  warn("extra_keys", seat);
  if (page.table.stage === "finished") refuse(...page.note.parts);
  else memory.doubt = { seat, sent, others, ...purpose };
}

// Nothing is lost if the laptop has entered those very dice.
function dropWithTheRest(face) {
  block(PAUSE_MS, "#keypad");
  page.dropped.push(face);
  leftOut = areSameDice(page.dropped, page.player(memory.shown).dice) ? 0 : HAND;
}

function leaveOut(gap) {
  run = null;
  block(PAUSE_MS, "#keys");
  if (!memory.doubt) say([words.keys_not_taken], "warning");
  if (openQuestion()) return;
  leftOut = gap < PAUSE_MS ? leftOut + 1 : 1;
  // They may be a new turn's, whose box must not then be taken for part of the mend.
  if (memory.mend && !memory.pending && leftOut > 1 && memory.mend.step !== "dice") closeMend();
}

[...find("#keys").children].forEach((key, at) => {
  key.onclick = () => press(at + 1, key);
});
document.addEventListener("keydown", (event) => {
  const buttons = { ...[null, ...find("#keys").children], Backspace: find("#rub-out") };
  const button = buttons[event.key];
  const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.repeat);
  if (button && isPlain && button.offsetParent) button.click();
});
