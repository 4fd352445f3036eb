// What the page asks rather than guess. The answers stand above the boxes, where no tap that was
// meant for a box or a key can land on one.

import { die, enable, find, keepList, make, onTap, phrase, plain, words, write } from "./dom.js";
import { areSameDice, draftOf } from "./drafts.js";
import { memory } from "./memory.js";
import { goTo, openMend, sendMend } from "./mend.js";
import { isRefused, page, warn } from "./page.js";
import { endAnnouncement, passTheKeypad } from "./passing.js";
import { rest, wake } from "./resting.js";

// Gives the question that is open, as its text and its answers, or null.
export function openQuestion() {
  const { amount } = memory.mend || draftOf(memory.shown);
  if (memory.doubt) return { text: askedOf(memory.doubt.seat, words.which_dice), answers: diceAnswers(memory.doubt) };
  if (memory.halt) return { text: phrase(memory.halt.why, memory.halt), answers: [goOn()] };
  if (amount) return { text: [words.five_alike_question], answers: fiveAlikeAnswers(amount) };
  return null;
}

function askedOf(id, question) {
  return page.seats.length > 1 ? [make("bdi", "", page.player(id).name), `: ${question}`] : [question];
}

// Five keys end the question of how the dice lie. Gives whether they were one of its answers, and
// so no further throw.
export function answersTheDoubt(keys) {
  const { doubt } = memory;
  memory.doubt = null;
  const answer = doubt && diceAnswers(doubt).find(({ dice }) => dice && areSameDice(dice, keys));
  if (!answer) return false;
  keys.length = 0;
  answer.action();
  return true;
}

export function drawQuestion() {
  const question = openQuestion();
  find("#answers").hidden = !question;
  if (!question) return;
  write(find("#question h2"), ...question.text);
  keepList(find("#answers"), question.answers, () => make("button"), (button, { label, parts, action }) => {
    if (button.getAttribute("aria-label") === label) write(button, ...parts);
    else button.replaceChildren(...parts);
    button.setAttribute("aria-label", label);
    enable(button, !memory.pending);
    onTap(button, () => {
      if (memory.doubt) draftOf(memory.doubt.seat).keys = [];
      Object.assign(memory, { doubt: null, halt: null });
      page.note = null;
      endAnnouncement();
      rest("#middle", "#top");
      wake("#keys");
      passTheKeypad();
      action();
      page.draw();
    });
  });
}

// A box was tapped to end a turn, and was not taken. On a shared phone the next player would now
// key their dice into that turn, so nothing more is taken until somebody has looked.
export function sayNotScored(id = memory.shown) {
  const why = memory.pending ? "keys_not_taken" : "not_taken"; // whose they were is then unknown
  if (!isRefused()) page.note = null;
  if (page.seats.length > 1) memory.halt = { why, name: page.player(id).name };
  else if (!isRefused()) warn(why, id);
  rest("#middle");
  page.draw();
}

function goOn() {
  return { label: words.go_on, parts: [words.go_on], action: () => {} };
}

// Whether they were five alike is left out unless it was asked.
export function sendAmount({ points }, isFiveAlike) {
  rest("#middle");
  if (memory.mend) sendMend({ do: "mendpoints", to: memory.mend.to, points, five_alike: isFiveAlike });
  else page.tap({ do: "points", box: draftOf(memory.shown).box, points, five_alike: isFiveAlike }, page.seat);
}

function fiveAlikeAnswers(amount) {
  const answer = (label, total, isFiveAlike) => ({
    label,
    parts: [label, make("small", "", `${words.total} ${total}`)],
    action: () => sendAmount(amount, isFiveAlike),
  });
  return [answer(words.five_alike_yes, amount.ifFiveAlike, true), answer(words.five_alike_no, amount.total, false)];
}

// Keys have run on past five dice that were `sent`: as a throw, or for a `box` that is now filled.
function diceAnswers({ seat: id, sent, others, isThrow, box: mended }) {
  const [seat, player] = [page.seatWith(id), page.player(id)];
  const box = mended in player.points ? mended : player.placed[player.placed.length - 1];
  const take = (dice) => {
    if (areSameDice(dice, sent)) return;
    if (isThrow) page.tap({ do: "mendthrow", dice }, seat);
    else page.tap({ do: "menddice", box, dice, revision: seat.cardRevision }, seat, { mended: box });
  };
  const keyThemAgain = () => {
    if (isThrow) {
      page.tap({ do: "undo", revision: seat.undo.revision }, seat, { takenBack: plain("a_throw", { dice: sent.join("") }) });
    } else {
      openMend(id, box);
      goTo("dice");
    }
  };
  const ways = [...others, sent].map((dice) => ({
    dice,
    label: plain("they_are", { dice: dice.join(" ") }),
    parts: dice.map(die),
    action: () => take(dice),
  }));
  return [...ways, { label: words.other_dice, parts: [words.other_dice], action: keyThemAgain }];
}
