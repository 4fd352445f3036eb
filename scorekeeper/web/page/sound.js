// The bell, and the voice of a page that only watches. A browser may have neither.

import { enable, find, listed, onTap, plain, words } from "./dom.js";
import { page } from "./page.js";

const STRIKES = [0, 0.3, 0.6]; // seconds
const PARTIALS = [880, 2210]; // hertz
const RING_SECONDS = 1.2;

let audio = null;
let isSpeaking = false;

// A browser lets a page make sound only if a tap has begun that.
function allowSound() {
  const Audio = window.AudioContext || window.webkitAudioContext;
  if (!audio && Audio) audio = new Audio();
  if (audio && audio.state !== "running") audio.resume();
}

export function ringBell() {
  if (!page.isSeated && !isSpeaking) return;
  if (navigator.vibrate) navigator.vibrate([200, 100, 200]);
  if (!audio) return;
  allowSound();
  for (const delay of STRIKES) {
    const start = audio.currentTime + delay;
    const volume = audio.createGain();
    volume.gain.setValueAtTime(0.3, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + RING_SECONDS);
    volume.connect(audio.destination);
    for (const hertz of PARTIALS) {
      const tone = audio.createOscillator();
      tone.frequency.value = hertz;
      tone.connect(volume);
      tone.start(start);
      tone.stop(start + RING_SECONDS);
    }
  }
}

function speak(sentence) {
  if (!isSpeaking || !window.speechSynthesis || !window.SpeechSynthesisUtterance) return;
  const utterance = new SpeechSynthesisUtterance(sentence);
  utterance.lang = words.voice;
  speechSynthesis.speak(utterance);
}

export function resultInWords(table) {
  const winners = table.players.filter((player) => player.hasWon);
  let how = winners.length > 1 ? "share" : "wins";
  if (table.players.filter((player) => player.place !== null).length === 1) how = "finishes";
  return winners.length ? plain(how, { names: listed(winners) }) : "";
}

function leaderOf({ players }) {
  const leaders = players.filter((player) => player.place === 1 && player.total > 0);
  return leaders.length === 1 && players.length > 1 ? leaders[0] : {};
}

// Says what has happened since the table was as given. A screen reader is told of the calls too.
export function announceNews(was) {
  const { table } = page;
  const calls = [];
  for (const player of table.players) {
    const before = was.players.find((each) => each.id === player.id) || player;
    const { name, call } = player;
    if (call && call !== before.call) calls.push(plain("calls", { name, box: page.boxName(call) }));
    const hasYacht = (player.points.yacht > 0 && !before.points.yacht) || player.yachtBonus > before.yachtBonus;
    if (hasYacht && was.game === table.game) speak(plain("say_yacht", { name, box: table.yachtName }));
  }
  calls.forEach(speak);
  if (calls.length || table.players.every((each) => !each.call)) find("#calls").textContent = calls.join(". ");
  if (table.stage === "playing") {
    const leader = leaderOf(table);
    if (leader.id && leader.id !== leaderOf(was).id) speak(plain("say_lead", leader));
    if (table.round === table.rounds && was.round < table.round) speak(words.say_last_round);
  } else if (table.stage === "tiebreak" && was.stage !== "tiebreak") {
    speak(plain("tied", { points: table.players.find((each) => each.place === 1).total }));
  } else if (resultInWords(table) && resultInWords(table) !== resultInWords(was)) {
    speak(resultInWords(table));
  }
}

export function drawSound(view) {
  if (page.seat) isSpeaking = false;
  find("#sound").hidden = Boolean(page.seat) || view === "seats";
  find("#sound").setAttribute("aria-pressed", String(isSpeaking));
  enable(find("#sound"), true);
}

document.addEventListener("click", allowSound, true);
onTap(find("#sound"), () => {
  if (isSpeaking && window.speechSynthesis) speechSynthesis.cancel();
  isSpeaking = !isSpeaking;
  page.draw();
  speak(words.sound); // iOS speaks later only if it has first spoken at a tap
});
