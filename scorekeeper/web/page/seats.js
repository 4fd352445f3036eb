// The first view: tap your name, add it, or just watch; and pick a language.

import { enable, find, keepList, make, onTap, plain, words, write } from "./dom.js";
import { memory } from "./memory.js";
import { page } from "./page.js";
import { rest } from "./resting.js";

const YEAR_SECONDS = 365 * 24 * 60 * 60;

export function drawSeats() {
  keepList(find("#seat-list"), page.table.players, newRow, (row, player, at) => {
    const [seat, free, leave] = row.children;
    const isMine = Boolean(page.seatWith(player.id));
    let remark = player.place === null ? words.left : "";
    if (player.isTaken) remark = isMine ? words.yours : words.taken;
    write(seat.firstChild, player.name);
    write(seat.lastChild, remark);
    seat.className = isMine ? "mine" : "";
    seat.classList.toggle("taken", player.isTaken && !isMine);
    seat.setAttribute("aria-label", player.name);
    seat.setAttribute("aria-describedby", `remark-${at}`);
    seat.lastChild.id = `remark-${at}`;
    enable(seat, !memory.pending);
    onTap(seat, () => {
      if (isMine) page.choose(player.id);
      else page.tap({ do: "sit", seat: player.id });
    });
    free.hidden = !isMine;
    free.setAttribute("aria-label", plain("free_seat", player));
    enable(free, !memory.pending);
    onTap(free, () => {
      rest("#choosing");
      page.tap({ do: "stand", seat: player.id });
    });
    drawLeave(leave, player, isMine);
  });
  find("#code").hidden = !page.seat && memory.view !== "seats";
  find("#joining").onsubmit = (event) => {
    event.preventDefault();
    page.tap({ do: "join", name: find("#new-name").value.trim() });
  };
  write(find("#watch"), page.seat ? words.back : words.watch);
  enable(find("#watch"), true);
  onTap(find("#watch"), () => page.show(page.seat ? "keypad" : "watch"));
}

function drawLeave(button, player, isMine) {
  const hasLeft = player.place === null;
  const fields = hasLeft ? { do: "join", name: player.name } : { do: "leave", game: page.table.game, seat: player.id };
  button.hidden = !(page.isSeated || isMine) || (page.table.stage === "finished" && !hasLeft);
  write(button, hasLeft ? words.bring_back : words.leave);
  button.setAttribute("aria-label", plain(hasLeft ? "bring_back_seat" : "leave_seat", player));
  enable(button, !memory.pending);
  onTap(button, () => page.tap(fields));
}

function newRow() {
  return make("li", "", make("button", "", make("bdi"), make("small")), make("button", "", words.free), make("button"));
}

find("#language select").onchange = (event) => {
  document.cookie = `yacht_language=${event.target.value}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
  location.reload();
};
