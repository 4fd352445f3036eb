// One seat's turn: its boxes, amounts, questions and dice. What anything pays comes from the laptop.

import { die, enable, find, isEnabled, keepList, make, onTap, phrase, plain, words, write } from "./dom.js";
import { draftOf, facesShown } from "./drafts.js";
import { drawHint } from "./hint.js";
import { canThrow, drawKeys, followsLostKeys, holdTheBoxes } from "./keys.js";
import { memory } from "./memory.js";
import { closeMend, drawMend, moveTo, openMend } from "./mend.js";
import { page, say } from "./page.js";
import { endAnnouncement } from "./passing.js";
import { drawQuestion, openQuestion, sayNotScored, sendAmount } from "./questions.js";
import { isAtTheSamePlace, rest, wake } from "./resting.js";
import { drawUndo } from "./undo.js";

const PANELS = ["boxes", "amounts", "question", "bell", "tie"];

let seat, player, draft, mend;

export function drawKeypad() {
  seat = page.seat;
  find("#undo").hidden = !seat;
  find("#call").hidden = !seat || !page.table.hasCalls || page.table.stage !== "playing";
  if (!seat) return;
  [player, draft, mend] = [page.player(seat.id), draftOf(seat.id), memory.mend];
  const panel = panelToShow();
  for (const id of PANELS) find(`#${id}`).hidden = id !== panel;
  drawMend();
  drawBoxes();
  drawAmounts(panel === "amounts");
  drawQuestion();
  drawBell(panel === "bell");
  drawTie();
  drawDice();
  drawKeys();
  drawUndo();
  drawHint();
  enable(find("#call"), !memory.pending && seat.canCall && !draft.keys.length && !mend && panel !== "question");
  find("#call").setAttribute("aria-pressed", String(draft.isCalling));
}

function panelToShow() {
  if (openQuestion()) return "question";
  if (mend) return mend.step === "points" ? "amounts" : "boxes";
  if (page.table.stage === "tiebreak") return "tie";
  if (seat.task === "place") return "bell";
  return draft.box ? "amounts" : "boxes";
}

function change(changes) {
  Object.assign(draft, changes);
  page.note = null;
  page.draw();
}

function send(fields) {
  rest("#middle");
  wake("#keys");
  page.tap(fields, seat);
}

function drawBoxes() {
  find("#boxes").classList.toggle("calling", draft.isCalling);
  find("#boxes").classList.toggle("moving", Boolean(mend) && mend.step === "move");
  const newBox = () => make("button", "", make("span"), make("b"));
  keepList(find("#boxes"), page.table.boxes, newBox, (button, { key }) => {
    const box = mend && mend.step === "move" ? boxToMoveTo(key) : boxInPlay(key);
    write(button.firstChild, page.boxName(key));
    write(button.lastChild, box.figure);
    button.setAttribute("aria-label", box.label);
    button.className = box.look;
    button.classList.toggle("mending", Boolean(mend) && key === mend.box);
    enable(button, box.action !== null && (!memory.pending || canFollowTheThrow(key)));
    onTap(button, box.action);
  });
}

function boxInPlay(key) {
  const name = page.boxName(key);
  const isFree = !draft.keys.length && !draft.isCalling && !(mend && mend.keys.length);
  if (key in player.points) {
    const figure = `${player.points[key]}${player.called.includes(key) ? "*" : ""}`;
    const label = plain("filled", { box: name, points: player.points[key] });
    const open = () => openMend(seat.id, key);
    return { figure, label, look: "filled", action: isFree && player.place !== null ? open : null };
  }
  const pays = draft.keys.length || mend ? undefined : seat.pays[key];
  const look = `${pays > 0 ? "pays" : ""} ${key === player.call ? "called" : ""}`;
  const box = { figure: key === player.call ? "×2" : "", label: name, look, action: null };
  if (pays !== undefined) Object.assign(box, { figure: `${pays}`, label: plain("would_pay", { box: name, points: pays }) });
  const isOffered = (key in seat.pays || key in seat.amounts) && seat.task === "play" && !draft.keys.length;
  if (mend ? mend.step === "menu" : isOffered || canFollowTheThrow(key)) box.action = () => choose(key);
  return box;
}

// On a slow network a box may follow its throw before that is saved. It is then sent next.
function canFollowTheThrow(key) {
  const { tap, then } = memory.pending || {};
  const isOpen = !(key in player.points) && (!player.call || key === player.call);
  return Boolean(tap) && tap.do === "throw" && tap.seat === seat.id && !then && isOpen;
}

function choose(box) {
  if (memory.pending) {
    memory.pending.then = { box, madeAt: Date.now() };
    rest("#middle");
    page.draw();
  } else if (mend && !(box in seat.pays && seat.task === "play")) {
    // This may be meant as a move, or else for this round's points.
    closeMend();
    sayNotScored();
  } else if (draft.isCalling) {
    send({ do: "call", box });
  } else if (box in seat.pays) {
    memory.mend = null; // the filled box was tapped by mistake
    send({ do: "score", box });
  } else {
    changePanel({ box });
  }
}

// Notices a tap that was meant to end the turn, and must not or does not.
function noticeUntakenBox(event) {
  const button = event.target.closest("button");
  const isResting = event.target.closest(".resting") !== null;
  if (isResting && page.justPlaced && !memory.pending && !openQuestion()) {
    const placed = page.lastScore(page.justPlaced);
    holdTheBoxes(page.justPlaced);
    if (page.seats.length > 1) memory.halt = placed; // the tap may have been the next player's
    else say(phrase("scored", placed));
    page.draw();
    return;
  }
  if (openQuestion() || (isResting && isAtTheSamePlace())) return;
  const hasBegun = draft.keys.length > 0 || player.dice.length > 0 || Boolean(player.call && !mend);
  const isRefused = button !== null && !isEnabled(button) && (hasBegun || Boolean(mend));
  if (followsLostKeys() || isRefused || isResting) {
    event.stopPropagation();
    sayNotScored();
  }
}

function boxToMoveTo(key) {
  const total = mend.choices ? mend.choices.moves[key] : undefined;
  if (total === undefined) return { ...boxInPlay(key), action: null };
  const look = key in player.points ? "swaps" : "pays";
  const name = page.boxName(key);
  if (total === null) return { figure: "?", label: name, look, action: () => moveTo(key) };
  return { figure: `=${total}`, label: plain("would_total", { box: name, total }), look, action: () => moveTo(key) };
}

function drawAmounts(isShown) {
  let amounts = [];
  if (isShown && mend) amounts = mend.choices ? mend.choices.amounts : [];
  else if (isShown) amounts = [...seat.amounts[draft.box], null]; // and Back, which a mend has above
  find("#amounts").classList.toggle("few", amounts.length < 9);
  keepList(find("#amounts"), amounts, () => make("button"), (button, given) => {
    button.className = given === null ? "back" : "";
    enable(button, !memory.pending);
    if (given === null) {
      write(button, words.back);
      button.removeAttribute("aria-label");
      onTap(button, () => changePanel({ box: null }));
      return;
    }
    const amount = typeof given === "number" ? { points: given, shown: given, ifFiveAlike: null } : given;
    const { points, shown } = amount;
    const remarks = [shown === points ? "" : `${shown}*`, mend ? `=${amount.total}` : ""];
    write(button, `${points}`, make("small", "", remarks.join(" ").trim()));
    button.setAttribute("aria-label", shown === points ? points : plain("doubled", { points, shown }));
    onTap(button, () => (amount.ifFiveAlike === null ? sendAmount(amount) : askAbout(amount)));
  });
}

function changePanel(changes) {
  rest("#middle");
  change(changes);
}

function askAbout(amount) {
  (mend || draft).amount = amount;
  changePanel({});
}

// Its button stands above the boxes, so that a tap which was meant for one cannot end a turn.
function drawBell(isShown) {
  const button = find("#as-shown");
  button.hidden = !isShown || !seat.placedIn;
  const placed = seat.placedIn && { points: seat.pays[seat.placedIn], box: page.boxName(seat.placedIn) };
  write(find("#placed-in"), ...(placed ? phrase("points_in", placed) : []));
  enable(button, !memory.pending && !draft.keys.length);
}

function drawTie() {
  if (page.table.stage !== "tiebreak") return;
  const tied = page.table.players.filter((each) => each.place === 1 || each.tieBreak.length);
  write(find("#tie h2"), ...phrase("tied", { points: tied[0].total }));
  const rows = tied.map((each) => {
    const dice = [...each.tieBreak.slice(-3), ...(each.isAwaited ? ["?"] : [])];
    return make("li", each.place === 1 ? "" : "quiet", make("bdi", "", each.name), ...dice.map(die));
  });
  find("#tie ul").replaceChildren(...rows);
}

// While a box is being mended, the dice are that turn's.
function drawDice() {
  const mended = mend && mend.choices && mend.step !== "dice" ? mend.choices.dice : [];
  const shown = mend ? { dice: mended, kept: [], keys: mend.keys } : draft;
  const newDie = () => make("button", "", make("span", "die"));
  keepList(find("#dice"), facesShown(shown), newDie, (button, face, at) => {
    const isKept = shown.kept.includes(at);
    const isOnRecord = Boolean(face) && (isKept || !shown.keys.length);
    button.firstChild.dataset.face = face || "";
    button.setAttribute("aria-label", face ? plain(isOnRecord ? "keep" : "new_die", { face }) : words.no_die);
    button.setAttribute("aria-pressed", String(isKept));
    button.classList.toggle("unsaved", Boolean(face) && !isOnRecord);
    button.classList.toggle("wanted", shown.kept.length > 0 && !isKept && !shown.keys.length);
    // At the bell all five are keyed in as they lie, so that none can be left over.
    enable(button, isOnRecord && !mend && canThrow(seat) && seat.task === "play" && !draft.keys.length && !openQuestion());
    onTap(button, () => {
      wake("#keys");
      change({ kept: isKept ? draft.kept.filter((each) => each !== at) : [...draft.kept, at] });
    });
  });
}

find("#middle").addEventListener("click", noticeUntakenBox, true);
find("#call").onclick = () => {
  if (isEnabled(find("#call"))) {
    rest("#call");
    endAnnouncement();
    change({ isCalling: !draft.isCalling, box: null, amount: null });
  } else if (!find("#call").closest(".resting") && !openQuestion()) {
    // Or the player would go on as if they had called, and the turn would not be doubled.
    memory.halt = { why: "not_called", name: player.name };
    page.draw();
  }
};
onTap(find("#as-shown"), () => {
  rest("#top");
  send({ do: "place", dice: player.dice, kept: [] });
});
