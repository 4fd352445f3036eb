// On a television nothing can be scrolled, so each part is made as large as will fit.

import { find } from "./dom.js";

const WIDE = matchMedia("(min-width: 900px) and (min-height: 521px)");
const STEPS = 5;

function overflows(element, isByWidth) {
  return element.scrollWidth > element.clientWidth + 1 || (!isByWidth && element.scrollHeight > element.clientHeight + 1);
}

// The style sheet multiplies the element's type size by --fit. What still overflows may wrap.
function shrink(element, least, isByWidth) {
  element.style.setProperty("--fit", 1);
  element.classList.remove("wraps");
  if (!WIDE.matches || !overflows(element, isByWidth)) return;
  let [fits, tooLarge] = [least, 1];
  for (let step = 0; step < STEPS; step += 1) {
    const scale = (fits + tooLarge) / 2;
    element.style.setProperty("--fit", scale);
    if (overflows(element, isByWidth)) tooLarge = scale;
    else fits = scale;
  }
  element.style.setProperty("--fit", fits);
  element.classList.toggle("wraps", overflows(element, isByWidth));
}

export function fitTheBoard() {
  if (!WIDE.matches) return;
  const lines = [...document.querySelectorAll("#standings :is(.name, .doing), #card thead bdi")];
  const fitLines = () => lines.forEach((line) => shrink(line, 0.55, true));
  shrink(find("#winner"), 0.4, false);
  fitLines();
  for (const part of ["#standings", "#card", "#tonight"]) shrink(find(part), 0.4, false);
  fitLines();
}

window.addEventListener("resize", fitTheBoard);
