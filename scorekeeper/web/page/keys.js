// The six keys. A run of keys makes one throw at most: any that run on past it begin no other.

import { enable, find, isEnabled } from "./dom.js";
import { areSameDice, draftOf, HAND, keptFaces, PAUSE_MS } from "./drafts.js";
import { memory } from "./memory.js";
import { pressForMend } from "./mend.js";
import { DOUBLE_TAP_MS, page, restFor, warn } from "./page.js";

const AFTER_FIVE_MS = 700;
const LONGEST_PAUSE_MS = 3000;

let lastKey = { face: 0, at: -Infinity };
let longestGap = 0;
let run = null; // the keys of the throw that was just sent, and any that have followed

export function canThrow(seat) {
  return !memory.pending && ["play", "place"].includes(seat.task) && seat.throwsLeft > 0;
}

export function drawKeys() {
  const { seat } = page;
  const draft = draftOf(seat.id);
  let isWanted = (canThrow(seat) && draft.kept.length < HAND && !draft.box) || seat.task === "tiebreak";
  if (memory.mend) isWanted = memory.mend.step === "dice";
  for (const key of find("#keys").children) enable(key, isWanted && !memory.pending);
  // Amounts have the same names as the keys, so a screen reader is given only one of the two.
  find("#keys").setAttribute("aria-hidden", String(!find("#amounts").hidden));
}

function press(face, key) {
  const gap = performance.now() - lastKey.at;
  const isBounce = face === lastKey.face && gap < DOUBLE_TAP_MS;
  lastKey = { face, at: performance.now() };
  if (isEnabled(key)) take(face, gap);
  else leaveOut(face, isBounce);
  page.draw();
}

function take(face, gap) {
  const { seat } = page;
  const draft = draftOf(seat.id);
  const { keys } = memory.mend || draft;
  longestGap = keys.length ? Math.max(longestGap, gap) : 0;
  page.note = null;
  run = null;
  if (memory.mend) {
    if (pressForMend(face)) endRun(seat, []);
  } else if (seat.task === "tiebreak") {
    endRun(seat, []);
    page.tap({ do: "tiebreak", die: face }, seat);
  } else {
    Object.assign(draft, { isCalling: false, doubts: null });
    keys.push(face);
    const kept = keptFaces(draft);
    if (kept.length + keys.length < HAND) return;
    endRun(seat, kept);
    if (seat.task === "play") Object.assign(run, { keys: [...keys], dice: [...kept, ...keys] });
    page.tap({ do: seat.task === "place" ? "place" : "throw", dice: [...kept, ...keys], kept }, seat);
  }
}

// The keys rest until there has been a pause, which is longer for someone who keys slowly.
function endRun(seat, kept) {
  const pause = Math.max(kept.length ? PAUSE_MS : AFTER_FIVE_MS, Math.min(2 * longestGap, LONGEST_PAUSE_MS));
  run = { seat: seat.id, pause, keys: [], dice: null, extra: 0 };
  restFor(pause, "#keys");
}

function leaveOut(face, isBounce) {
  const isOfTheRun = run !== null && (find("#keys").matches(".resting") || memory.pending);
  restFor(Math.max(isOfTheRun ? run.pause : 0, PAUSE_MS), "#keys");
  if (!isOfTheRun || !page.seatWith(run.seat)) {
    run = null;
    return;
  }
  run.keys.push(face);
  run.extra += 1;
  // After a keep, someone may well key in all five dice, and not only the new ones.
  const isAllFive = run.dice !== null && run.keys.length === HAND && !areSameDice(run.keys, run.dice);
  if (isBounce && run.extra === 1 && !isAllFive) return;
  warn("extra_keys", run.seat);
  const draft = draftOf(run.seat);
  if (run.dice && (draft.isSent || areSameDice(draft.dice, run.dice))) {
    draft.doubts = isAllFive ? [[...run.keys], run.dice] : [run.dice];
  }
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
