// What concerns the whole table: the proposal that is open, and the button that proposes the clock's.
// Their buttons stand at the top, where no tap that was meant for a box or a key can land.

import { enable, find, make, onTap, words, write } from "./dom.js";
import { memory } from "./memory.js";
import { page, refuse } from "./page.js";
import { openQuestion } from "./questions.js";
import { block, DOUBLE_TAP_MS, rest } from "./resting.js";

const TO_READ_MS = 800;
const PARENTS = { keypad: "#top", seats: "#choosing" };

let shown = ""; // what the panel last held, and where

// After news from the laptop: this phone's own proposal may have been agreed, or have lapsed.
export function followOwnProposal() {
  const own = page.proposals.find((each) => each.isMine);
  const was = memory.proposed;
  memory.proposed = own;
  if (!was || own) return;
  if (!page.table.agreed.includes(was.id)) {
    if (!memory.pending) refuse(`${was.sentences[0]} ${words.not_done}`);
  } else if (page.seats.length && ["seats", "watch"].includes(memory.view)) {
    memory.view = "keypad";
    block(DOUBLE_TAP_MS, "#playing");
  }
}

// A phone shows one at a time, and first those that wait for it. A watcher is shown them all.
function proposalToShow() {
  const { proposals } = page;
  return proposals.find((each) => each.mayAgree) || proposals.find((each) => each.isMine) || proposals[0];
}

export function drawProposal(view) {
  const panel = find("#proposal");
  const isBusy = view === "keypad" && Boolean(memory.mend || openQuestion());
  const proposal = proposalToShow();
  const offer = !proposal && page.isSeated && !(view === "keypad" && page.seat.task === "place") && page.table.offer;
  panel.hidden = isBusy || !(proposal || offer);
  const content = panel.hidden ? "" : `${view} ${proposal ? proposal.id : offer}`;
  if (content !== shown) {
    const parent = find(PARENTS[view] || "#playing");
    if (panel.parentNode !== parent) parent.insertBefore(panel, parent.querySelector("#board"));
    if (proposal) block(TO_READ_MS, "#proposal");
  }
  shown = content;
  // The words may cover the boxes only while the player has no use for them.
  const isOnTheKeypad = Boolean(proposal) && !panel.hidden && view === "keypad";
  find("#top").classList.toggle("roomy", isOnTheKeypad && page.seat.task !== "play");
  find("#top").classList.toggle("shared", isOnTheKeypad);
  panel.classList.toggle("offer", !proposal);
  const { id, isMine, mayAgree } = proposal || {};
  const { game } = page.table;
  drawWords(isMine || mayAgree ? [proposal] : page.proposals, isMine && !mayAgree);
  drawButton("#agree", mayAgree && words.agree, { do: "agree", proposal: id });
  drawButton("#decline", isMine ? words.withdraw : mayAgree && words.decline, { do: "decline", proposal: id });
  drawButton("#offer", { calltime: words.call_time, restartclock: words.restart_clock }[offer], { do: offer, game });
  const ending = (page.isSeated && page.table.ending) || {};
  for (const button of ["#ending", "#play-on"]) drawButton(button, ending.label, { do: ending.tap, game });
  drawButton("#play-again", page.isSeated && words.play_again, { do: "playagain", game });
}

function drawWords(proposals, isWaiting) {
  const lines = proposals.flatMap(({ sentences }) => sentences.map((text, at) => make(at ? "span" : "b", "", text, " ")));
  write(find("#proposed"), ...lines, isWaiting ? make("i", "", words.awaiting) : "");
}

function drawButton(selector, label, fields) {
  const button = find(selector);
  button.hidden = !label;
  write(button, label || "");
  enable(button, !memory.pending);
  onTap(button, () => {
    rest("#playing", "#choosing");
    page.tap(fields);
  });
}
