// What everyone sees: the clock, the standings, the whole card and the finish.

import { die, find, keepList, make, plain, shortName, words, write } from "./dom.js";
import { memory } from "./memory.js";
import { page } from "./page.js";
import { resultInWords, ringBell } from "./sound.js";

const HURRY_SECONDS = 10;

let clock = { phase: "off", heardAt: null };
let tableDrawn;

// The laptop gives the seconds left, and they are counted down here until it speaks again.
export function drawClock(reading) {
  if (reading.phase === "rung" && clock.phase !== "rung" && clock.heardAt !== null) ringBell();
  clock = { ...reading, heardAt: performance.now() };
  tick();
}

function tick() {
  const gone = clock.phase === "running" ? (performance.now() - clock.heardAt) / 1000 : 0;
  const left = Math.max(Math.ceil(clock.left - gone), 0);
  const time = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  const isUrgent = clock.phase === "rung" || (clock.phase === "running" && left <= HURRY_SECONDS);
  find("#clock").className = `${clock.phase}${isUrgent ? " urgent" : ""}`;
  const key = { waiting: "clock_waiting", paused: "clock_paused", rung: "clock_rung" }[clock.phase];
  if (clock.phase === "off") write(find("#clock"));
  else write(find("#clock"), key ? plain(key, { time }) : time);
}

setInterval(tick, 200);

export function drawBoard() {
  const { table } = page;
  if (table === tableDrawn) return;
  const byPlace = [...table.players].sort((one, other) => (one.place ?? 999) - (other.place ?? 999));
  for (const list of [find("#strip"), find("#standings")]) {
    list.classList.toggle("many", byPlace.length > 4);
    list.classList.toggle("few", byPlace.length < 3);
    keepList(list, byPlace, newRunner, (row, player) => drawRunner(row, player, byPlace[0]));
  }
  drawWinner(table);
  drawCard(table);
  tableDrawn = table;
}

function newRunner() {
  const parts = ["place", "name", "total", "doing"].map((name) => make("span", name));
  return make("li", "", ...parts);
}

function drawRunner(row, player, leader) {
  const [place, name, total, doing] = row.children;
  const hasPlaces = page.table.players.length > 1 && (leader.total > 0 || page.table.stage !== "playing");
  write(place, hasPlaces && player.place ? `${player.place}` : "");
  write(name, make("bdi", "", row.matches("#strip *") ? shortName(player, page.table.players) : player.name));
  write(total, `${player.total}`);
  doing.replaceChildren(...whatTheyAreDoing(player));
  if (player.call && row.matches('html:not([lang="en"]) #strip *')) shorten(doing.firstChild);
  row.classList.toggle("leads", hasPlaces && player.place === 1);
  row.classList.toggle("awaited", player.isAwaited);
  row.classList.toggle("calls", player.call !== null);
  row.style.setProperty("--share", `${Math.min(player.total / (leader.total || 1), 1) * 100}%`);
}

// Cut at its end, "Escalera mayor" would not say which straight.
function shorten(name) {
  name.textContent = name.textContent.replace(/^(\S{3})\S{4,} /, "$1. ");
}

function whatTheyAreDoing(player) {
  if (player.place === null) return [words.left];
  if (page.table.stage !== "playing") {
    return [...player.tieBreak.slice(-8).map(die), player.isAwaited ? words.to_go : ""];
  }
  const dice = make("span", "lying", ...player.dice.map(die));
  if (player.call) return [make("b", "", page.boxName(player.call)), make("i", "", "×2"), dice];
  if (player.dice.length) return [dice];
  if (player.isAwaited) return [words.to_go];
  if (!player.last) return [];
  const [points, box] = [player.points[player.last], page.boxName(player.last)];
  if (!points && player.called.includes(player.last)) return [plain("missed", { box })];
  return [`+${points} ${box}`];
}

function drawWinner(table) {
  const winner = table.players.find((player) => player.hasWon);
  if (!winner) return;
  write(find("#winner h1"), resultInWords(table));
  write(find("#winning-points"), plain(winner.tieBreak.length ? "on_tie_break" : "with_points", { points: winner.total }));
}

function drawCard(table) {
  const { players } = table;
  const row = (label, cellOf, className = "") => {
    const head = make("th", "", label);
    head.scope = "row";
    return make("tr", className, head, ...players.map(cellOf));
  };
  const rows = table.boxes.map((box) => row(box.name, (player) => cell(player, box.key)));
  if (table.bonusAt !== null) {
    const bonus = (player) => (player.bonus ? `+${player.bonus}` : `${player.upper}/${table.bonusAt}`);
    rows.splice(6, 0, row(words.bonus, (player) => make("td", "", bonus(player)), "sum"));
  }
  if (table.hasYachtBonus) {
    const label = plain("yacht_bonus", { box: table.yachtName });
    rows.push(row(label, (player) => make("td", "", player.yachtBonus ? `+${player.yachtBonus}` : ""), "sum"));
  }
  const names = row(words.box, (player) => {
    const head = make("th", player.isAwaited ? "awaited" : "", make("bdi", "", shortName(player, players)));
    head.classList.toggle("own", Boolean(page.seatWith(player.id)));
    head.setAttribute("aria-label", player.name);
    head.scope = "col";
    return head;
  });
  const totals = row(words.total, (player) => make("td", "", `${player.total}`));
  write(find("#key"), players.some((player) => player.called.length) ? words.key : "");
  find("#card table").replaceChildren(make("thead", "", names), make("tbody", "", ...rows), make("tfoot", "", totals));
  const { style } = find("#board");
  style.setProperty("--players", players.length);
  style.setProperty("--rows", rows.length);
  style.setProperty("--card-share", `${Math.min((players.length + 3) / 6, 1.7)}fr`);
}

// With many players, a phone has room for only some of the columns.
export function showOwnColumn() {
  const at = page.table.players.findIndex((player) => player.id === memory.shown);
  const [labels, ...columns] = find("#card thead tr").children;
  if (page.seat) find("#card").scrollLeft = columns[at].offsetLeft - labels.offsetWidth - columns[at].offsetWidth;
}

function cell(player, key) {
  if (key === player.call) return make("td", "calls", words.is_called);
  if (!(key in player.points)) return make("td");
  const isCalled = player.called.includes(key);
  const element = make("td", isCalled ? "doubled" : "", `${player.points[key]}${isCalled ? "*" : ""}`);
  element.classList.toggle("zero", player.points[key] === 0);
  element.classList.toggle("latest", key === player.last);
  return element;
}
