// Whose turn the keypad is for, on a phone with several seats.

import { find, make, shortName, write } from "./dom.js";
import { hasKeys, PAUSE_MS } from "./drafts.js";
import { memory } from "./memory.js";
import { page } from "./page.js";
import { block, wake } from "./resting.js";

const NEXT_PLAYER_MS = 1200;

let announcing;

function progressOf(id) {
  const { points, tieBreak } = page.player(id);
  return Object.keys(points).length + tieBreak.length;
}

function awaitedSeats() {
  return page.seats.filter((seat) => seat.task !== "wait");
}

// The keypad stays with that seat until its turn ends. If nobody here has a turn, until one has.
export function giveKeypadTo(id, isChosen = false) {
  Object.assign(memory, { shown: id, isChosen, progress: progressOf(id) });
  memory.mayPass = awaitedSeats().length === 0;
}

// The keypad moves only when a turn of its seat has ended, a round opens, or a new order of play
// has given its turn to another. Whatever else is done at the laptop leaves it where it is.
export function passTheKeypad(wasReseated = false) {
  const opensRound = noteTheRound();
  const { seat } = page;
  if (!seat) {
    memory.mayPass = true;
  } else {
    const hasEnded = progressOf(seat.id) > memory.progress;
    const isInUse = seat.task !== "wait" && (seat.hasBegun || hasKeys(seat.id));
    memory.progress = progressOf(seat.id);
    memory.mayPass = (memory.mayPass || hasEnded || opensRound || (wasReseated && seat.task === "wait")) && !isInUse;
  }
  if (!memory.mayPass || (seat && (memory.mend || memory.halt))) return;
  const awaited = awaitedSeats();
  const next = awaited.find((each) => each.hasBegun) || awaited[0] || seat || page.seats[0];
  if (!next) return;
  giveKeypadTo(next.id);
  if (!seat || next === seat) return;
  announce(next);
  // The player who had the turn may be just about to key it in.
  if (wasReseated) block(PAUSE_MS, "#keys");
}

// Gives whether a round has opened. One that is played again for a latecomer or a mend has not.
function noteTheRound() {
  const { game, stage, round } = page.table;
  const was = memory.opened;
  const isSameGame = was !== null && was.game === game;
  const isNew = !isSameGame || round > was.round || (stage === "tiebreak" && was.stage !== stage);
  memory.opened = { game, stage, round: isSameGame ? Math.max(round, was.round) : round };
  return isNew;
}

export function announce(seat) {
  const sign = find("#handover");
  write(sign, make("bdi", "", shortName(page.player(seat.id), page.table.players)));
  sign.hidden = false;
  clearTimeout(announcing);
  announcing = setTimeout(() => (sign.hidden = true), NEXT_PLAYER_MS);
  block(NEXT_PLAYER_MS, "#middle");
}

// The next turn has begun, and needs the boxes.
export function endAnnouncement() {
  if (find("#handover").hidden && !page.justPlaced) return;
  page.justPlaced = null;
  find("#handover").hidden = true;
  wake("#middle");
}
