// Plays the animated map. Every piece of it is in the page already, marked with the steps at
// which it is seen and the path by which it comes.
"use strict";

document.documentElement.classList.add("live");

const [back, play, on, scrub, speed] = ["back", "play", "on", "scrub", "speed"].map((id) =>
  document.getElementById(id),
);
const captions = [...document.querySelectorAll("#steps > li")];
const sprites = [...document.querySelectorAll("[data-steps]")].map((element) => {
  const [first, until] = element.dataset.steps.split(" ").map(Number);
  const path = element.dataset.path?.split(" ").map((stop) => stop.split(",").map(Number));
  return { element, first, until, path, rest: element.firstChild.getAttribute("transform") };
});
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const MOVE_SECONDS = 0.9;

let step = 0;
let seconds = Infinity;
let playing = false;
let lastFrame = null;

/** The transform that is a share of the way along a path. */
function along(path, share) {
  const legs = path.slice(1).map(([x, y, facing], nth) => {
    const from = path[nth];
    const by = [x - from[0], y - from[1], ((facing - from[2] + 540) % 360) - 180];
    return { from, by, length: Math.hypot(by[0], by[1]) + 0.01 };
  });
  let left = share * legs.reduce((sum, leg) => sum + leg.length, 0);
  const leg = legs.find((it) => (left -= it.length) <= 0) ?? legs.at(-1);
  const [x, y, facing] = leg.from.map((it, nth) => it + leg.by[nth] * (1 + left / leg.length));
  return `translate(${x},${y}) rotate(${facing})`;
}

function slide() {
  const share = calm.matches ? 1 : Math.min(seconds / MOVE_SECONDS, 1);
  const eased = share * share * (3 - 2 * share);
  for (const { element, first, path, rest } of sprites) {
    if (!path || (first !== step && element.getAttribute("display"))) continue;
    const moving = first === step && share < 1;
    element.firstChild.setAttribute("transform", moving ? along(path, eased) : rest);
  }
}

function show(wanted, animated) {
  step = Math.max(0, Math.min(wanted, captions.length - 1));
  seconds = animated && step === wanted ? 0 : MOVE_SECONDS;
  for (const { element, first, until } of sprites) {
    if (first <= step && step < until) element.removeAttribute("display");
    else element.setAttribute("display", "none");
  }
  captions.forEach((caption, nth) => (caption.hidden = nth !== step));
  scrub.value = step;
  slide();
  wake();
}

function setPlaying(wanted) {
  playing = wanted;
  play.textContent = playing ? "Pause" : "Play";
  wake();
}

function wake() {
  if (lastFrame !== null) return;
  lastFrame = performance.now();
  requestAnimationFrame(frame);
}

function frame(now) {
  seconds += (Math.max(now - lastFrame, 0) / 1000) * speed.value;
  lastFrame = now;
  const reading = MOVE_SECONDS + captions[step].textContent.length / 45;
  if (playing && seconds >= reading) {
    if (step + 1 < captions.length) show(step + 1, true);
    else setPlaying(false);
  }
  slide();
  if (playing || seconds < MOVE_SECONDS) requestAnimationFrame(frame);
  else lastFrame = null;
}

function jump(wanted, animated) {
  setPlaying(false);
  show(wanted, animated);
}

back.addEventListener("click", () => jump(step - 1, false));
on.addEventListener("click", () => jump(step + 1, true));
scrub.addEventListener("input", () => jump(Number(scrub.value), false));
play.addEventListener("click", () => {
  if (!playing) show((step + 1) % captions.length, true);
  setPlaying(!playing);
});

// On a narrow screen a tap enlarges a map about that spot, and another puts it back.
for (const map of document.querySelectorAll(".map")) {
  map.addEventListener("click", (event) => {
    const share = (event.clientX - map.getBoundingClientRect().left) / map.clientWidth;
    map.classList.toggle("large");
    map.scrollLeft = share * map.scrollWidth - map.clientWidth / 2;
  });
}
