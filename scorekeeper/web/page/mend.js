// Mending a filled box: its steps, and the row of buttons that chooses among them.

import { enable, find, onTap, words, write } from "./dom.js";
import { draftOf, HAND, PAUSE_MS } from "./drafts.js";
import { ask } from "./link.js";
import { memory } from "./memory.js";
import { page, warn } from "./page.js";
import { announce, giveKeypadTo, passTheKeypad } from "./passing.js";
import { block, DOUBLE_TAP_MS, rest } from "./resting.js";

let asking = null; // the mend whose choices are on their way

// Its step is menu, move, dice or points. `to` is set if a turn is moved and needs new points.
export function openMend(seatId, box) {
  const borrowedFrom = memory.mend ? memory.mend.borrowedFrom : memory.shown; // as Undo may
  if (seatId !== memory.shown) giveKeypadTo(seatId);
  Object.assign(draftOf(seatId), { box: null, amount: null });
  const target = { seat: seatId, box, revision: page.seat.cardRevision, borrowedFrom };
  memory.mend = { ...target, step: "menu", to: null, keys: [], amount: null, choices: null };
  memory.reopened = true;
  page.show("keypad");
}

export function closeMend() {
  const lender = page.seatWith(memory.mend.borrowedFrom);
  memory.mend = null;
  if (lender && lender !== page.seat) {
    giveKeypadTo(lender.id);
    announce(lender);
  }
  // Someone who took the phone only to mend hands it back to a player who is in mid-turn.
  const isAnyoneInMidTurn = page.seats.some((seat) => seat.hasBegun && seat.task !== "wait");
  if (page.seat && (page.seat.task === "wait" || isAnyoneInMidTurn)) memory.mayPass = true;
  passTheKeypad();
}

// After news from the laptop: a mend is only for the card that it was opened on.
export function checkMend(isInterrupted) {
  const { mend } = memory;
  const seat = mend && page.seatWith(mend.seat);
  if (!mend || (seat && seat.cardRevision === mend.revision && !isInterrupted)) return;
  closeMend();
  block(PAUSE_MS, "#keys");
  block(DOUBLE_TAP_MS, "#middle");
  if (seat) warn("mend_closed", seat.id);
}

export function goTo(step, to = null) {
  const { mend } = memory;
  const choices = to === mend.to ? mend.choices : null;
  memory.mend = { ...mend, step, to, keys: [], amount: null, choices };
  page.note = null;
  page.draw();
}

export function stepBack() {
  const { mend } = memory;
  rest("#middle");
  if (mend.amount) mend.amount = null;
  else if (mend.step === "menu") closeMend();
  else goTo("menu");
  page.draw();
}

export function sendMend(fields) {
  const { box, revision } = memory.mend;
  rest("#middle");
  page.tap({ box, ...fields, revision }, page.seat, { mended: fields.to || box });
}

// Gives whether that was the last key.
export function pressForMend(face) {
  const { keys } = memory.mend;
  keys.push(face);
  if (keys.length === HAND) sendMend({ do: "menddice", dice: [...keys] });
  return keys.length === HAND;
}

export function moveTo(box) {
  if (memory.mend.choices.moves[box] !== null) {
    sendMend({ do: "move", to: box });
  } else {
    rest("#middle");
    goTo("points", box);
  }
}

async function fetchChoices(mend) {
  asking = mend;
  const choices = await ask("/mends", { seat: mend.seat, box: mend.box, to: mend.to || "" }, () => memory.mend === mend);
  if (choices) mend.choices = choices;
  page.draw();
}

export function drawMend() {
  const { mend } = memory;
  find("#mending").hidden = !mend;
  if (!mend) return;
  if (!mend.choices && asking !== mend) fetchChoices(mend);
  const { moves, amounts, called } = mend.choices || { moves: {}, amounts: [], called: null };
  const isPossible = { move: Object.keys(moves).length > 0, dice: true, points: amounts.length > 0 };
  for (const step of ["move", "dice", "points"]) {
    const button = find(`#mend-${step}`);
    enable(button, isPossible[step] && !memory.pending);
    button.setAttribute("aria-pressed", String(step === mend.step));
    onTap(button, () => goTo(step));
  }
  const isCalled = page.player(mend.seat).called.includes(mend.box);
  const button = find("#mend-called");
  button.hidden = !page.table.hasCalls;
  button.setAttribute("aria-pressed", String(isCalled));
  write(button.lastChild, called === null ? "" : `${words.total} ${called}`);
  enable(button, called !== null && !memory.pending);
  onTap(button, () => sendMend({ do: "mendcall", called: !isCalled }));
  enable(find("#mend-back"), !memory.pending);
}

onTap(find("#mend-back"), () => {
  rest("#middle");
  closeMend();
  page.draw();
});
