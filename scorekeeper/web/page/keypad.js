// One seat's turn: its boxes, its dice and the keys. What anything pays comes from the laptop.

import { die, enable, find, isEnabled, keepList, listed, make, onTap } from "./dom.js";
import { phrase, plain, words, write } from "./dom.js";

const HAND = 5;
const MOST_NAMED = 3;

// What has been tapped and not yet sent, for each seat. It belongs to one revision of that seat.
const drafts = new Map();
let page, seat, player, draft;

export function drawKeypad(currentPage) {
  page = currentPage;
  seat = page.seat;
  find("#undo").hidden = !seat;
  find("#call").hidden = !seat || !page.table.hasCalls || page.table.stage !== "playing";
  if (!seat) return;
  player = page.player(seat.name);
  draft = draftOfTheSeat();
  const panel = panelToShow();
  for (const id of ["boxes", "amounts", "bell", "tie"]) find(`#${id}`).hidden = id !== panel;
  find("#hand").hidden = panel === "tie" || panel === "amounts";
  find("#keys").hidden = panel === "amounts";
  drawBoxes();
  drawAmounts();
  drawBell();
  drawTie();
  drawDice();
  drawButtons();
  drawHint();
}

function draftOfTheSeat() {
  const earlier = drafts.get(seat.name);
  if (earlier && earlier.revision === seat.revision) {
    if (seat.task !== "play") Object.assign(earlier, { isCalling: false, box: null });
    // At the bell, five keys must mean all five dice as they lie.
    if (seat.task !== earlier.task && !earlier.keys.length) earlier.kept.clear();
    earlier.task = seat.task;
    if (earlier.isSent && !page.pending) Object.assign(earlier, { isSent: false, keys: [] });
    return earlier;
  }
  // The rest of a run of keys would begin a wrong throw.
  if (earlier && !earlier.isSent && earlier.keys.length) page.rest(find("#keypad"));
  // Dice stay where they were keyed in, so that a thumb finds the ones to keep.
  const asKeyed = earlier && earlier.isSent ? facesShown(earlier) : [];
  return startDraft(`${[...asKeyed].sort()}` === `${player.dice}` ? asKeyed : player.dice);
}

function startDraft(dice) {
  const { revision, task } = seat;
  const fresh = { revision, task, dice, kept: new Set(), keys: [], isCalling: false, box: null };
  for (const face of seat.task === "play" ? seat.kept : []) {
    fresh.kept.add(dice.findIndex((each, at) => each === face && !fresh.kept.has(at)));
  }
  drafts.set(seat.name, fresh);
  return fresh;
}

// The dice on record, until the first key: from then on, those that are kept and the new ones.
function facesShown({ dice, kept, keys }) {
  const newFaces = [...keys];
  return [0, 1, 2, 3, 4].map((at) => (kept.has(at) || !keys.length ? dice[at] : newFaces.shift()));
}

function panelToShow() {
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
  Object.assign(draft, { isSent: true, isCalling: false, box: null });
  page.isChosen = false;
  if (fields.box) page.rest(find("#boxes"));
  if (fields.do === "points") page.rest(find("#keys"), find("#hand"));
  page.tap({ seat: seat.name, revision: seat.revision, ...fields });
}

function canThrow() {
  return !page.pending && ["play", "place"].includes(seat.task) && seat.throwsLeft > 0;
}

function keptFaces() {
  return draft.dice.filter((face, at) => draft.kept.has(at));
}

function press(face, key) {
  if (seat.task === "tiebreak") {
    page.rest(key);
    send({ do: "tiebreak", die: face });
    return;
  }
  draft.keys.push(face);
  const dice = [...keptFaces(), ...draft.keys];
  if (dice.length < HAND) {
    change({ isCalling: false, box: null });
  } else {
    page.rest(key);
    send({ do: seat.task === "place" ? "place" : "throw", dice, kept: keptFaces() });
  }
}

function rubOut() {
  change({ keys: draft.keys.slice(0, -1) });
}

// Undo is for the seat that was tapped, or else for whichever of this phone's entered last.
function seatToUndo() {
  if (page.isChosen) return seat;
  return page.seats.reduce((latest, each) => (each.lastStep > latest.lastStep ? each : latest), seat);
}

// In words; empty if the seat has made no entry.
function lastEntryOf({ name }) {
  const { last, points, call, dice, tieBreak } = page.player(name);
  if (tieBreak.length) return words.a_die;
  if (dice.length) return plain("a_throw", { dice: dice.join("") });
  if (call) return plain("a_call", { box: page.boxName(call) });
  return last ? plain("points_in", { points: points[last], box: page.boxName(last) }) : "";
}

function hasBegunToChoose() {
  return draft.isCalling || draft.box !== null || draft.kept.size > seat.kept.length;
}

function undo() {
  if (draft.keys.length <= 1) page.rest(find("#undo"));
  if (draft.keys.length) {
    rubOut();
  } else if (hasBegunToChoose()) {
    draft = startDraft(draft.dice);
    change({});
  } else {
    const { name, revision } = seatToUndo();
    const confirmation = phrase("taken_back", { name, what: lastEntryOf({ name }) });
    page.tap({ do: "undo", seat: name, revision }, confirmation);
  }
}

function drawButtons() {
  const hasRoom = canThrow() && draft.kept.size < HAND;
  [...find("#keys").children].forEach((key, at) => {
    enable(key, hasRoom || (seat.task === "tiebreak" && !page.pending));
    onTap(key, () => press(at + 1, key));
  });
  let undoes = lastEntryOf(seatToUndo());
  if (undoes && seatToUndo() !== seat) undoes = `${seatToUndo().name}: ${undoes}`;
  if (hasBegunToChoose()) undoes = words.back;
  if (draft.keys.length) undoes = words.a_key;
  write(find("#undoes"), undoes);
  enable(find("#rub-out"), !page.pending && draft.keys.length > 0);
  enable(find("#undo"), !page.pending && undoes !== "");
  enable(find("#call"), !page.pending && seat.canCall && !draft.keys.length);
  find("#call").setAttribute("aria-pressed", String(draft.isCalling));
}

function drawBoxes() {
  find("#boxes").classList.toggle("calling", draft.isCalling);
  const newBox = () => make("button", "", make("span"), make("b"));
  keepList(find("#boxes"), page.table.boxes, newBox, (button, { key }) => {
    const name = page.boxName(key);
    const isFilled = key in player.points;
    const pays = draft.keys.length ? undefined : seat.pays[key];
    let [figure, label] = [key === player.call ? "×2" : "", name];
    if (isFilled) {
      figure = `${player.points[key]}${player.called.includes(key) ? "*" : ""}`;
      label = plain("filled", { box: name, points: player.points[key] });
    } else if (pays !== undefined) {
      figure = `${pays}`;
      label = plain("would_pay", { box: name, points: pays });
    }
    write(button.firstChild, name);
    write(button.lastChild, figure);
    button.setAttribute("aria-label", label);
    button.classList.toggle("filled", isFilled);
    button.classList.toggle("pays", pays > 0);
    button.classList.toggle("called", key === player.call);
    const isOffered = key in seat.pays || key in seat.amounts;
    enable(button, isOffered && seat.task === "play" && !page.pending && !draft.keys.length);
    onTap(button, () => {
      if (draft.isCalling) send({ do: "call", box: key });
      else if (key in seat.pays) send({ do: "score", box: key });
      else showAmounts(key);
    });
  });
}

function showAmounts(box) {
  page.rest(...(box ? [find("#amounts")] : [find("#boxes"), find("#keys")]));
  change({ box });
}

function drawAmounts() {
  const amounts = draft.box ? [...seat.amounts[draft.box], null] : [];
  find("#amounts").classList.toggle("few", amounts.length < 9);
  keepList(find("#amounts"), amounts, () => make("button"), (button, amount) => {
    button.className = amount ? "" : "back";
    enable(button, true);
    if (amount) {
      const [points, shown] = amount;
      write(button, `${points}`, make("small", "", shown === points ? "" : `${shown}*`));
      button.setAttribute("aria-label", shown === points ? points : plain("doubled", { points, shown }));
      onTap(button, () => send({ do: "points", box: draft.box, points }));
    } else {
      write(button, words.back);
      button.removeAttribute("aria-label");
      onTap(button, () => showAmounts(null));
    }
  });
}

function drawBell() {
  const button = find("#as-shown");
  button.hidden = !seat.placedIn;
  if (!seat.placedIn) return;
  const placed = { points: seat.pays[seat.placedIn], box: page.boxName(seat.placedIn) };
  write(button.lastChild, ...phrase("points_in", placed));
  enable(button, !page.pending && !draft.keys.length);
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

function drawDice() {
  const newDie = () => make("button", "", make("span", "die"));
  keepList(find("#dice"), facesShown(draft), newDie, (button, face, at) => {
    const isOnRecord = Boolean(face) && (draft.kept.has(at) || !draft.keys.length);
    button.firstChild.dataset.face = face || "";
    button.setAttribute("aria-label", face ? plain(isOnRecord ? "keep" : "new_die", { face }) : words.no_die);
    button.setAttribute("aria-pressed", String(draft.kept.has(at)));
    button.classList.toggle("unsaved", Boolean(face) && !isOnRecord);
    enable(button, isOnRecord && canThrow() && !draft.keys.length);
    onTap(button, () => {
      if (!draft.kept.delete(at)) draft.kept.add(at);
      change({});
    });
  });
}

function drawHint() {
  const hint = find("#hint");
  let note = page.pending ? null : page.note;
  if (page.hasMissedATap && !page.isRefused()) note = { parts: [words.missed_tap], kind: "warning" };
  hint.className = (note && note.kind) || "";
  if (page.pending) write(hint, page.pending.isSlow ? words.not_saved_yet : words.saving);
  else if (hint.className === "refusal") write(hint, ...note.parts);
  else write(hint, make("b", "", ...(note ? [...note.parts, " "] : []), ...whereTheTurnIs(note)), " ", ...whatToDo());
}

function whereTheTurnIs(note) {
  if (seat.task === "wait" || draft.keys.length) return [];
  if (page.seats.length > 1 && (note || !player.dice.length)) return phrase("now", seat);
  if (note || !player.dice.length || seat.task !== "play") return [];
  const extra = seat.extra ? ` ${plain("extra", { points: seat.extra })}` : "";
  return [plain("throw_number", { number: 3 - seat.throwsLeft }) + extra];
}

function whatToDo() {
  if (seat.task === "tiebreak") return [words.one_die];
  if (seat.task === "wait") return whoIsAwaited();
  const count = HAND - draft.kept.size - draft.keys.length;
  if (draft.keys.length) return phrase("more_keys", { count });
  if (draft.kept.size && count) return phrase("keeping", { kept: keptFaces().join(" "), count });
  if (seat.task === "place" && !seat.throwsLeft) return [words.no_throw_left];
  if (seat.task === "place") return [seat.placedIn ? words.or_as_they_lie : words.as_they_lie];
  if (draft.isCalling) return [words.choose_call];
  if (draft.box) {
    return phrase(player.call ? "choose_amount_called" : "choose_amount", { box: page.boxName(draft.box) });
  }
  if (draft.kept.size) return [words.keeping_all];
  if (seat.isForced) return [words.joker];
  if (!seat.throwsLeft) return [words.last_throw];
  if (player.call) return phrase(player.dice.length ? "again_called" : "called", { box: page.boxName(player.call) });
  if (player.dice.length) return [words.again];
  return [seat.canCall ? words.first_throw_or_call : words.first_throw];
}

function whoIsAwaited() {
  const awaited = page.table.players.filter((each) => each.isAwaited);
  if (player.place === null) return [words.you_left];
  if (awaited.length > MOST_NAMED) return phrase("waiting_for_many", { count: awaited.length });
  return awaited.length ? phrase("waiting", { names: listed(awaited) }) : [];
}

onTap(find("#rub-out"), rubOut);
onTap(find("#undo"), undo);
onTap(find("#call"), () => change({ isCalling: !draft.isCalling, box: null }));
onTap(find("#as-shown"), () => {
  page.rest(find("#bell"), find("#boxes"));
  send({ do: "place", dice: player.dice, kept: [] });
});
document.addEventListener("keydown", (event) => {
  const keys = { ...[null, ...find("#keys").children], Backspace: find("#rub-out") };
  const button = keys[event.key];
  const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.repeat);
  if (button && isPlain && button.offsetParent && isEnabled(button)) button.click();
});
