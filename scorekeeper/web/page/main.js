// Taking the laptop's news, sending taps, and choosing which of the page's views is shown.

import { drawBoard, drawClock, showOwnColumn } from "./board.js";
import { enable, find, keepList, make, onTap, phrase, plain, shortName, words, write } from "./dom.js";
import { areSameDice, checkDrafts, draftOf } from "./drafts.js";
import { fitTheBoard } from "./fitting.js";
import { drawKeypad } from "./keypad.js";
import { forgetTheRun } from "./keys.js";
import { connect, send, withId } from "./link.js";
import { memory, remember } from "./memory.js";
import { checkMend, closeMend } from "./mend.js";
import { drawMends, sayWhatChanged } from "./news.js";
import { isRefused, page, refuse, say } from "./page.js";
import { giveKeypadTo, passTheKeypad } from "./passing.js";
import { drawProposal, followOwnProposal } from "./proposals.js";
import { sayNotScored } from "./questions.js";
import { block, DOUBLE_TAP_MS, rest } from "./resting.js";
import { drawSeats } from "./seats.js";
import { announceNews, drawSound } from "./sound.js";
import { drawTonight } from "./tonight.js";

const SLOW_MS = 1200;
const ENDS_A_TURN = ["score", "points", "place"];
const SEAT_COLOURS = 4;

let serial = 0; // of the latest news, which comes both by the stream and with a tap's answer

Object.assign(page, { draw, show, tap, choose });

function show(view) {
  memory.view = view;
  page.note = null;
  draw();
}

function choose(id) {
  if (currentView() === "seats") rest("#playing");
  Object.assign(memory, { mend: null, halt: null });
  page.mended = null;
  if (id !== memory.shown) forgetTheRun();
  giveKeypadTo(id, true);
  show("keypad");
}

// A tap for a seat's game goes with what the page showed of that turn, unless it names a revision.
function tap(fields, seat = null, about = {}) {
  if (memory.pending) return;
  const target = seat ? { game: page.table.game, seat: seat.id, revision: seat.revision } : {};
  if (seat && !about.mended) {
    Object.assign(draftOf(seat.id), { isSent: true, isCalling: false, box: null, amount: null });
    memory.isChosen = false;
  }
  memory.pending = { tap: withId({ ...target, ...fields }), madeAt: Date.now(), isSlow: false, ...about };
  Object.assign(page, { note: null, mended: null, justPlaced: null });
  deliver(memory.pending);
}

async function deliver(pending) {
  setTimeout(() => {
    pending.isSlow = true;
    if (memory.pending === pending) draw();
  }, SLOW_MS);
  remember();
  draw();
  const answer = await send(pending.tap, pending.madeAt);
  if (answer.state) takeState(answer.state);
  memory.pending = null;
  remember();
  if (!page.table) {
    if (answer.why) refuse(answer.why);
    return;
  }
  checkDrafts();
  if (pending.mended && memory.mend) closeMend();
  if (answer.saved) {
    afterSaving(pending);
  } else if (answer.proposed) {
    memory.reopened = false; // the card has room to say what it would do
  } else {
    memory.doubt = null;
    page.justPlaced = null;
    refuse(...namingThePlayer(answer.why, pending.tap.seat));
    const wasToEndATurn = pending.then || ENDS_A_TURN.includes(pending.tap.do);
    if (wasToEndATurn && page.seatWith(pending.tap.seat)) sayNotScored(pending.tap.seat);
  }
  if (answer.saved && pending.then) sendTheBox(pending);
  draw();
}

// The box that was tapped while its throw was being saved, unless those dice are now in doubt.
function sendTheBox({ tap: { seat: id, game, dice }, then: { box, madeAt } }) {
  const seat = page.seatWith(id);
  const isSameThrow = seat && game === page.table.game && areSameDice(page.player(id).dice, dice);
  if (isSameThrow && !memory.doubt) tap({ do: "score", box }, seat, { madeAt });
}

function namingThePlayer(why, id) {
  const player = page.player(id);
  return player && !why.includes(player.name) ? [make("bdi", "", player.name), `: ${why}`] : [why];
}

function afterSaving({ tap: sent, takenBack, mended }) {
  const seat = page.seatWith(sent.seat);
  if (sent.do === "sit" || sent.do === "join") {
    find("#new-name").value = "";
    rest("#playing");
    memory.mayPass = true;
    passTheKeypad();
    show("keypad");
  } else if (sent.do === "stand") {
    rest("#choosing");
  } else if (sent.game && sent.game !== page.table.game) {
    say([words.saved_earlier], "warning");
  } else if (takenBack && seat) {
    giveKeypadTo(seat.id);
    say(phrase("taken_back", { name: page.player(seat.id).name, what: takenBack }));
  } else if (mended && seat) {
    // New dice may have sent a turn that the bell placed to another box.
    const { points, placed } = page.player(seat.id);
    page.mended = { seat: seat.id, box: mended in points ? mended : placed[placed.length - 1] };
  }
}

function takeState(state) {
  if (state.serial >= serial) drawClock(state.clock);
  if (state.serial <= serial) return;
  serial = state.serial;
  const was = { table: page.table, seats: page.seats };
  const isLate = (seat) => seat.task === "place";
  const hasRung = was.table !== null && state.seats.some(isLate) && !was.seats.some(isLate);
  Object.assign(page, { table: state.table, seats: state.seats, proposals: state.proposals });
  const isNewStage = was.table !== null && (was.table.stage !== state.table.stage || was.table.game !== state.table.game);
  if (was.table) {
    if (isNewStage || hasRung) turnToThePlay();
    // A tap that was meant for the stage before must not be a die of the next game or of the tie-break.
    if (was.table.stage !== state.table.stage) block(2 * DOUBLE_TAP_MS, "#keys", "#middle");
    if (hasRung) block(DOUBLE_TAP_MS, "#middle", "#top");
    if (JSON.stringify(was.seats) !== JSON.stringify(state.seats)) page.mended = null;
    sayWhatChanged(was);
    announceNews(was.table);
  }
  followOwnProposal();
  if (memory.doubt && (!page.seatWith(memory.doubt.seat) || !page.player(memory.doubt.seat).place || state.table.stage === "finished")) memory.doubt = null;
  checkDrafts();
  if (!(memory.pending && memory.pending.mended && page.seat)) checkMend(hasRung || isNewStage);
  passTheKeypad(was.table !== null && hasNewOrder(was.table, state.table));
  drawMends(was.table && was.table.mends);
  draw();
}

// The game needs this phone again, or has a winner to show.
function turnToThePlay() {
  memory.reopened = false;
  find("#board").scrollTop = 0;
  if (memory.view === "tonight" && !page.seats.length) memory.view = "watch";
  if (!["card", "tonight"].includes(memory.view)) return;
  memory.view = "keypad";
  block(DOUBLE_TAP_MS, "#middle");
}

function hasNewOrder(before, after) {
  return before.players.some((player, at) => at < after.players.length && player.id !== after.players[at].id);
}

function currentView() {
  if (["seats", "tonight"].includes(memory.view)) return memory.view;
  if (!page.seat) return memory.view === "watch" ? "watch" : "seats";
  const isOver = page.table.stage === "finished" && !memory.reopened;
  return isOver || memory.view !== "keypad" ? "card" : "keypad";
}

function draw() {
  const view = page.table ? currentView() : "";
  const isNewView = document.body.dataset.view !== view;
  document.body.dataset.view = view;
  document.body.className = view === "keypad" ? "" : "board";
  find("#choosing").hidden = view !== "seats";
  find("#playing").hidden = view === "seats" || !view;
  if (!page.table) return;
  document.body.dataset.stage = page.table.stage;
  drawSeats();
  drawHeader(view);
  drawKeypad();
  drawBoard();
  drawProposal(view);
  drawSound(view);
  drawTonight(view, isNewView);
  // At the finish no keypad is shown, so a warning such as that of dropped keys stands here too.
  const refusal = isRefused() || (page.table.stage === "finished" && page.note?.kind) ? page.note.parts : [];
  write(find("#seat-refusal"), ...(view === "seats" ? refusal : []));
  write(find("#board-refusal"), ...(["seats", "keypad"].includes(view) ? [] : refusal));
  if (view !== "keypad") fitTheBoard();
  if (isNewView) showOwnColumn();
  remember();
}

function drawHeader(view) {
  const { table } = page;
  keepList(find("#tabs"), page.seats, () => make("button", "", make("bdi")), (tab, seat) => {
    const player = page.player(seat.id);
    const isNewlyActive = seat === page.seat && tab.getAttribute("aria-pressed") !== "true";
    write(tab.firstChild, shortName(player, table.players));
    tab.setAttribute("aria-label", player.name);
    tab.setAttribute("aria-pressed", String(seat === page.seat));
    tab.classList.toggle("awaited", seat.task !== "wait");
    enable(tab, !memory.pending);
    onTap(tab, () => choose(seat.id));
    if (isNewlyActive) tab.parentNode.scrollLeft = tab.offsetLeft - 48;
  });
  // Each seat of a shared phone has its own colour, whatever the order of play.
  const ids = page.seats.map((seat) => seat.id).sort();
  document.body.dataset.colour = Math.max(ids.indexOf(memory.shown), 0) % SEAT_COLOURS;
  find("header").className = page.seats.length > 1 ? "crowded" : "";
  const stages = { playing: plain("round", table), tiebreak: words.tie_break, finished: words.finished };
  write(find("#round"), stages[table.stage]);
  write(find("#bonus"), bonusSoFar());
  for (const id of ["#to-seats", "#to-tonight", "#turn-over"]) enable(find(id), true);
  find("#to-tonight").hidden = view === "keypad" || view === "tonight";
  find("#turn-over").hidden = view === "watch";
  write(find("#turn-over span"), view === "card" ? words.keypad : words.card);
  write(find("#turned-for"), view === "card" && table.stage === "finished" ? words.to_mend : "");
}

function bonusSoFar() {
  if (!page.seat || page.table.bonusAt === null) return "";
  const player = page.player(memory.shown);
  if (player.bonus) return plain("bonus_earned", { points: player.bonus });
  return plain("bonus_so_far", { sum: player.upper, needed: page.table.bonusAt });
}

function takeLink(link) {
  write(find("#link"), { up: "", down: words.out_of_touch, stopped: words.stopped, ended: words.ended }[link]);
  document.body.dataset.link = link;
  if (link !== "up") serial = 0; // it may be another program that answers next
  if (link === "ended") {
    Object.assign(page, { table: null, seats: [], proposals: [] });
    draw();
  }
}

find("#stuck").remove();
onTap(find("#turn-over"), () => {
  const isToKeypad = currentView() === "card";
  memory.reopened = isToKeypad && page.table.stage === "finished";
  if (!isToKeypad && memory.mend && page.table.stage === "finished") closeMend();
  if (page.seat) show(isToKeypad ? "keypad" : "card");
  else show("watch");
});
onTap(find("#to-tonight"), () => show("tonight"));
onTap(find("#to-seats"), () => show("seats"));
connect({ state: takeState, clock: drawClock, link: takeLink });
if (memory.pending) deliver(memory.pending);
