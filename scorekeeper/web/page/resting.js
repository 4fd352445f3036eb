// Parts of the page that take no tap for a moment, because they have just changed under the finger.

import { find } from "./dom.js";
import { page } from "./page.js";

export const DOUBLE_TAP_MS = 500;
const NEAR = 8; // pixels

let lastTap = null;
let wasNear = false;

// After the player's own tap. Only another at the same place is left out, as a double tap.
export function rest(...selectors) {
  for (const element of selectors.map(find)) putToRest(element, DOUBLE_TAP_MS);
}

// After a change that the player may not have seen. Every tap is left out.
export function block(time, ...selectors) {
  for (const element of selectors.map(find)) {
    putToRest(element, time);
    element.blockedUntil = element.restsUntil;
  }
}

function putToRest(element, time) {
  const until = performance.now() + time;
  if (element.matches(".resting") && element.restsUntil > until) return;
  element.restsUntil = until;
  element.classList.add("resting");
  clearTimeout(element.waking);
  element.waking = setTimeout(() => {
    element.classList.remove("resting");
    page.draw();
  }, time);
}

export function wake(selector) {
  find(selector).classList.remove("resting");
  find(selector).blockedUntil = 0;
}

// Whether the tap that is being handled is at the same place as the one before it.
export function isAtTheSamePlace() {
  return wasNear;
}

function noticeTap(event) {
  const { left, right, top, bottom } = (event.target.closest("button") || event.target).getBoundingClientRect();
  const isBetween = (value, least, most) => value > least - NEAR && value < most + NEAR;
  wasNear = lastTap !== null && isBetween(lastTap.x, left, right) && isBetween(lastTap.y, top, bottom);
  const isFromAKeyboard = !event.clientX && !event.clientY;
  lastTap = isFromAKeyboard ? { x: (left + right) / 2, y: (top + bottom) / 2 } : { x: event.clientX, y: event.clientY };
  // Someone who taps on at one place has not seen the change, so it is kept from them until they stop.
  if (wasNear && event.target.closest("#middle")?.blockedUntil > performance.now()) block(2 * DOUBLE_TAP_MS, "#middle");
  if (wasNear) return;
  const woken = [...document.querySelectorAll(".resting")].filter((it) => !(it.blockedUntil > performance.now()));
  for (const element of woken) element.classList.remove("resting");
  if (woken.length) page.draw();
}

document.addEventListener("click", noticeTap, true);
