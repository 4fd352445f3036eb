// The evening's table and its games, which the laptop puts into words when it is asked.

import { find, make, onTap, words, write } from "./dom.js";
import { ask } from "./link.js";
import { page } from "./page.js";

let asked = null; // the table for which it was last asked

function openPage(path) {
  window.open(path, "_blank", "noopener");
}

export async function drawTonight(view, isNewView) {
  const { table } = page;
  const isWanted = view === "tonight" || table.stage === "finished";
  if (!isWanted) for (const id of ["#night", "#finish"]) write(find(id));
  if (!isWanted || (asked === table && !isNewView)) return;
  asked = table;
  const tonight = await ask("/tonight", {}, () => asked === table);
  if (!tonight || asked !== table) return;
  write(find("#night"), ...(tonight.counted > 1 ? [make("b", "", words.tonight), " · ", tonight.outcome] : []));
  write(find("#finish"), ...tonight.finish.map((remark) => make("li", "", remark)));
  write(find("#tonight h1"), tonight.outcome);
  const row = (tag) => (cells) => make("tr", "", ...cells.map((cell) => make(tag, "", make("bdi", "", cell))));
  write(find("#tonight thead"), ...(tonight.counted ? [tonight.heads].map(row("th")) : []));
  write(find("#tonight tbody"), ...tonight.rows.map(row("td")));
  write(find("#remarks"), tonight.remarks.join(" "));
  write(find("#tally"), tonight.printedTally);
  find("#tally").hidden = !tonight.counted;
  write(find("#games"), ...tonight.games.map(gameRow));
  page.draw();
}

function gameRow({ number, title, outcome }) {
  const button = make("button", "", words.sheet);
  button.setAttribute("aria-describedby", `game-${number}`);
  onTap(button, () => openPage(`/sheet/${number}`));
  const text = make("p", "", make("b", "", title), " ", outcome);
  text.id = `game-${number}`;
  return make("li", "", text, button);
}

onTap(find("#tally"), () => openPage("/tally"));
onTap(find("#sheet"), () => openPage(`/sheet/${page.table.game}`));
