// Saying what has changed since the last news: for this phone's seats, and every mend.

import { find, make, phrase, plain, write } from "./dom.js";
import { PAUSE_MS } from "./drafts.js";
import { memory } from "./memory.js";
import { isRefused, page, refuse, say, warn } from "./page.js";
import { block, DOUBLE_TAP_MS } from "./resting.js";

const MEND_MS = 8000;
const LAST_ROUND_MS = 4000;

let fading;

export function sayWhatChanged(was) {
  const { table } = page;
  const isSameGame = was.table.game === table.game;
  const isNewRound = !isSameGame || was.table.stage !== table.stage || was.table.round !== table.round;
  if (isNewRound && was.seats.length) page.note = null;
  if (table.stage === "finished") memory.halt = null;
  if (!isSameGame) {
    memory.doubt = null;
    return;
  }
  // A latecomer, or a seat that was handed over, may have to play before the player who is shown.
  const wasHere = ({ id }) => was.seats.some((it) => it.id === id) && was.table.players.some((it) => it.id === id && it.place);
  const isSittingDown = ["sit", "join"].includes(memory.pending?.tap.do);
  const latecomer = !isSittingDown && page.seats.find((seat) => seat.task !== "wait" && !wasHere(seat));
  if (latecomer && page.seat?.task === "wait") {
    Object.assign(memory, { halt: { why: "now", name: page.player(latecomer.id).name }, mayPass: true });
  }
  for (const earlier of was.seats) {
    const [seat, player] = [page.seatWith(earlier.id), page.player(earlier.id)];
    const before = was.table.players.find((each) => each.id === earlier.id);
    const isOwnDoing = memory.pending !== null && memory.pending.tap.seat === earlier.id;
    const isChanged = !seat || seat.revision !== earlier.revision;
    if (isChanged && !isOwnDoing && memory.doubt && memory.doubt.seat === earlier.id) memory.doubt = null;
    // Others have ended the turn of the player who has the phone, and who may be about to key it in.
    const hasLeft = seat && player.place === null && before.place !== null;
    const wasPlaced = seat && !isOwnDoing && player.placed.length > before.placed.length;
    if ((wasPlaced || (hasLeft && page.seats.length > 1)) && earlier.id === memory.shown) {
      const halt = wasPlaced ? page.lastScore(seat.id) : { why: "changed", name: player.name };
      if (table.stage === "finished") refuse(...phrase(halt.why, halt));
      else Object.assign(memory, { halt, mayPass: true });
    }
    if (!seat) {
      if (player && !isOwnDoing) sayThatItsSeatHasGone(player);
    } else if (isRefused()) {
      continue;
    } else if (boxesFilled(player) > boxesFilled(before) || (isOwnDoing && hasReplacedTheBellsBox(player, before))) {
      sayScored(player, before, isNewRound);
    } else if (isChanged && !isOwnDoing && table.stage === was.table.stage) {
      warn("changed", seat.id);
      if (seat.id === memory.shown) block(DOUBLE_TAP_MS, "#middle");
    }
  }
}

// If the keypad was that player's, their next keys must not go to another on the same phone.
function sayThatItsSeatHasGone(player) {
  const why = player.isTaken ? "handed_over" : "freed";
  if (!page.seats.length) {
    say(phrase(why, player), "refusal");
    block(PAUSE_MS, "#choosing"); // which now stands where the keys were
  } else if (player.id === memory.shown && page.table.stage !== "finished") {
    memory.halt = { why, name: player.name };
  } else {
    refuse(...phrase(why, player));
  }
}

// A box that was tapped in time has come after time was called.
function hasReplacedTheBellsBox(player, before) {
  return player.placed.length < before.placed.length && boxesFilled(player) === boxesFilled(before);
}

function boxesFilled(player) {
  return Object.keys(player.points).length;
}

// The box that ends a round is confirmed only for a moment, since a new round has begun.
function sayScored(player, before, isNewRound) {
  const points = player.bonus + player.yachtBonus - before.bonus - before.yachtBonus;
  const parts = [...phrase("scored", page.lastScore(player.id)), points > 0 ? ` ${plain("extra", { points })}` : ""];
  say(parts, "", isNewRound ? LAST_ROUND_MS : 0);
}

// The card lists this round's mends. On the keypad, a new one covers the standings for a while.
export function drawMends(earlier) {
  const { mends } = page.table;
  write(find("#mends"), ...mends.map(({ text }) => make("li", "", text)));
  const latest = mends[mends.length - 1];
  if (!latest) {
    write(find("#mended"));
  } else if (earlier && JSON.stringify(earlier[earlier.length - 1]) !== JSON.stringify(latest)) {
    write(find("#mended"), make("span", "", latest.text));
    clearTimeout(fading);
    fading = setTimeout(() => write(find("#mended")), MEND_MS);
  }
}
