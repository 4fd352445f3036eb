// The Undo button: what it would take, and whose that is.

import { enable, find, onTap, plain, shortName, words, write } from "./dom.js";
import { draftOf, newDraft } from "./drafts.js";
import { memory } from "./memory.js";
import { openMend, stepBack } from "./mend.js";
import { page, refuse } from "./page.js";
import { rest, wake } from "./resting.js";

// The seat that was tapped, or else whichever of this phone's has the latest entry.
function seatToUndo() {
  const position = (seat) => (seat.undo ? seat.undo.position : -1);
  if (memory.isChosen) return page.seat;
  return page.seats.reduce((latest, each) => (position(each) > position(latest) ? each : latest), page.seat);
}

function keysSoFar() {
  return (memory.mend || draftOf(memory.shown)).keys;
}

function rubOut() {
  keysSoFar().pop();
  page.note = null;
  page.draw();
}

function forgetChoices() {
  const draft = draftOf(memory.shown);
  rest("#middle");
  Object.assign(draft, draft.amount ? { amount: null } : newDraft(page.seat, draft.dice));
  page.draw();
}

// Gives what Undo would do now, in words and as an action; null if nothing.
function nextUndo() {
  const draft = draftOf(memory.shown);
  if (memory.halt) return [words.back, () => (memory.halt = null)];
  if (keysSoFar().length) return [words.a_key, rubOut];
  if (memory.mend) return [words.back, stepBack];
  if (draft.isCalling || draft.box || draft.kept.length > page.seat.kept.length) return [words.back, forgetChoices];
  // Straight after a mend, that is what the player means, and not the entry before it.
  const { mended } = page;
  const seat = mended ? page.seatWith(mended.seat) : seatToUndo();
  const undo = mended ? { mends: mended.box } : seat.undo;
  if (!undo) return null;
  const player = page.player(seat.id);
  const whose = page.seats.length > 1 ? `${shortName(player, page.table.players)}: ` : "";
  if (undo.mends) return [whose + plain("a_mend", { box: page.boxName(undo.mends) }), () => reopen(seat, undo.mends)];
  if (!undo.takes) return ["", () => refuse(words.ask_at_laptop)];
  const what = undo.takes;
  return [whose + what, () => page.tap({ do: "undo", revision: undo.revision }, seat, { takenBack: what })];
}

function reopen(seat, box) {
  page.mended = null;
  openMend(seat.id, box);
}

export function drawUndo() {
  const [what, action] = nextUndo() || ["", null];
  write(find("#undoes"), what);
  enable(find("#undo"), !memory.pending && action !== null);
  enable(find("#rub-out"), !memory.pending && keysSoFar().length > 0);
  onTap(find("#undo"), () => {
    if (keysSoFar().length <= 1) rest("#undo");
    wake("#keys");
    if (!keysSoFar().length) memory.doubt = null;
    action();
    page.draw();
  });
}

onTap(find("#rub-out"), rubOut);
