// The line above the dice: what has just happened, and what to do next.

import { find, listed, make, phrase, plain, words, write } from "./dom.js";
import { draftOf, HAND, keptFaces } from "./drafts.js";
import { memory } from "./memory.js";
import { page } from "./page.js";

const MOST_NAMED = 3;

let seat, player, draft;

export function drawHint() {
  [seat, player, draft] = [page.seat, page.player(memory.shown), draftOf(memory.shown)];
  const { pending, mend } = memory;
  const note = pending ? null : page.note;
  const hint = find("#hint");
  hint.className = (note && note.kind) || "";
  if (pending) {
    write(hint, pending.isSlow ? words.not_saved_yet : words.saving);
  } else if (hint.className === "refusal" || memory.doubt || memory.halt) {
    write(hint, make("b", "", ...(note ? note.parts : [])));
  } else {
    const news = make("b", "", ...(note ? [...note.parts, " "] : []), ...(mend ? [] : whereTheTurnIs(note)));
    write(hint, news, " ", ...(mend ? howToMend(mend) : whatToDo()));
  }
}

function howToMend({ step, box: key, to, keys, amount }) {
  const box = page.boxName(to || key);
  if (amount) return phrase("points_in", { points: amount.points, box });
  if (step === "move") return phrase("choose_move", { box });
  if (step === "points") return phrase(player.called.includes(key) ? "choose_amount_called" : "choose_amount", { box });
  if (keys.length) return phrase("more_keys", { count: HAND - keys.length });
  if (step === "dice") return phrase("mend_keys", { box });
  const what = plain("points_in", { points: player.points[key], box });
  return phrase(player.placed.includes(key) ? "mending_placed" : "mending", { name: player.name, what });
}

function whereTheTurnIs(note) {
  if (seat.task === "wait" || draft.keys.length) return [];
  if (page.seats.length > 1 && (note || !player.dice.length)) return phrase("now", player);
  if (note || !player.dice.length || seat.task !== "play") return [];
  const extra = seat.extra ? ` ${plain("extra", { points: seat.extra })}` : "";
  return [plain("throw_number", { number: 3 - seat.throwsLeft }) + extra];
}

function whatToDo() {
  if (seat.task === "tiebreak") return [words.one_die];
  if (seat.task === "wait") return whoIsAwaited();
  const count = HAND - draft.kept.length - draft.keys.length;
  if (draft.keys.length) return phrase("more_keys", { count });
  if (draft.kept.length && count) return phrase("keeping", { kept: keptFaces(draft).join(" "), count });
  if (seat.task === "place" && !seat.throwsLeft) return [words.no_throw_left];
  if (seat.task === "place") return [seat.placedIn ? words.or_as_they_lie : words.as_they_lie];
  if (draft.isCalling) return [words.choose_call];
  if (draft.amount) return phrase("points_in", { points: draft.amount.points, box: page.boxName(draft.box) });
  if (draft.box) {
    return phrase(player.call ? "choose_amount_called" : "choose_amount", { box: page.boxName(draft.box) });
  }
  if (draft.kept.length) return [words.keeping_all];
  if (seat.isForced) return [words.joker];
  if (!seat.throwsLeft) return [words.last_throw];
  if (player.call) return phrase(player.dice.length ? "again_called" : "called", { box: page.boxName(player.call) });
  if (player.dice.length) return [words.again];
  return [seat.canCall ? words.first_throw_or_call : words.first_throw];
}

function whoIsAwaited() {
  const awaited = page.table.players.filter((each) => each.isAwaited);
  if (player.place === null) return [words.you_left];
  if (page.table.stage === "finished") return [words.mend_at_finish];
  if (awaited.length > MOST_NAMED) return phrase("waiting_for_many", { count: awaited.length });
  return awaited.length ? phrase("waiting", { names: listed(awaited) }) : [];
}
