// Playing a board. The engine knows the rules; this only keeps lists of steps.

import { Engine } from "./engine.js";
import { element, searched } from "./page.js";

const DEADLOCK_LIMIT = 100_000;
const HINT_LIMIT = 5_000_000;
const STEP_MILLISECONDS = 160;
const SWIPE_PIXELS = 24;
const WAYS = { ArrowLeft: "l", ArrowUp: "u", ArrowRight: "r", ArrowDown: "d", PageUp: "a", PageDown: "b" };

const referee = new Engine();
const watchman = new Engine();
const adviser = new Engine();
// By board, so that closing the dialog loses nothing. `past` and `future` hold the steps that undo and redo go to.
const games = new Map();
let game;
let position = { steps: [] };
let turns = Promise.resolve();
let playback = null;

const say = (text) => (element("play-status").textContent = text);
const areSame = (steps, others) => steps.join("") === others.join("");

function show(after) {
  position = after;
  game.steps = after.steps;
  element("stage").innerHTML = after.svg;
  element("play-rules").textContent = after.rules;
  element("play-count").textContent = `Steps: ${after.steps.length}. Pushes: ${after.pushes}.`;
  element("pulling").hidden = !after.pulls;
  element("layers").hidden = !after.layered;
  const refusal = after.refusal ? `Not allowed: ${after.refusal}. ` : "";
  say(after.solved ? "Solved!" : refusal + (after.hint && `Hint: ${after.hint}.`));
}

// Shows the position after the request that `next` makes, and then calls `done` with the steps before it. Turns wait
// for each other, so that quick key presses are not lost.
function turn(next, done = () => {}) {
  turns = turns.then(async () => {
    const [before, { steps }] = [position, game];
    const after = await referee.ask({ task: "play", board: game.board, steps, hint: game.hint, ...next() });
    if (after.error) return say(after.error);
    show(after);
    done(steps);
    if (playback === null && !areSame(steps, after.steps)) watchForDeadlock(before);
  });
  return turns;
}

function warn(isLost) {
  element("deadlock").textContent = isLost ? "Deadlock: there is no solution from here." : "";
  if (document.activeElement === element("retreat")) element("stage").focus();
  element("retreat").disabled = !isLost;
}

// Even a walk can ruin a position, where pulls are forced. But no step mends one, except back.
async function watchForDeadlock(before) {
  const { steps } = position;
  const isOneStepOn = before && steps.length > 0 && areSame(steps.slice(0, -1), before.steps);
  const mayBeSame = isOneStepOn && position.pushes === before.pushes && !position.pulls;
  if (!isOneStepOn) warn(false);
  if (mayBeSame || element("deadlock").textContent) return;
  watchman.stop();
  const { status } = await watchman.ask({ task: "check", board: game.board, steps, limit: DEADLOCK_LIMIT, any: true });
  if (status === "unsolvable") warn(true);
}

function stop() {
  adviser.stop();
  clearInterval(playback);
  playback = null;
  if (document.activeElement === element("play-stop")) element("stage").focus();
  element("play-stop").disabled = true;
}

// A turn that undo takes back.
function act(next) {
  stop();
  return turn(next, (steps) => {
    if (areSame(steps, game.steps)) return;
    game.past.push(steps);
    game.future = [];
  });
}

function travel(from, to) {
  stop();
  turn(() => {
    if (game[from].length === 0) return {};
    game[to].push(game.steps);
    return { steps: game[from].pop() };
  });
}

const undo = () => travel("past", "future");
const redo = () => travel("future", "past");
const restart = () => act(() => ({ steps: [] }));

function go(way, pullsAll = false) {
  const drag = pullsAll ? Number(element("drag").max) : Math.max(0, Math.floor(element("drag").valueAsNumber) || 0);
  act(() => ({ go: way, drag }));
}

// Asks a question that can be stopped. The answer is empty if it has been.
async function advise(question) {
  stop();
  say("Searching…");
  element("play-stop").disabled = false;
  let soFar = "";
  const answer = await adviser.ask({ board: game.board, ...question }, (news) => say((soFar = searched(news))));
  if (!answer.stopped) stop();
  say(answer.stopped ? `Stopped. ${soFar}` : answer.solution ? "" : (answer.error ?? answer.message ?? ""));
  return answer;
}

const solveFrom = (steps) => advise({ task: "check", steps, limit: HINT_LIMIT, any: true });

async function hint() {
  await turns;
  const after = game.steps;
  const { hint: steps, status } = await solveFrom(after);
  if (status === "unsolvable") warn(true);
  if (!steps) return;
  game.hint = { after, steps };
  turn(() => ({}));
}

async function retreat() {
  await turns;
  if (element("retreat").disabled) return;
  const { live } = await advise({ task: "retreat", steps: game.steps, limit: DEADLOCK_LIMIT });
  if (live === null) say("This board has no solution.");
  else if (live !== undefined) act(() => ({ steps: game.steps.slice(0, live) }));
}

async function showSolution() {
  const played = game;
  played.solution ??= (await solveFrom([])).solution;
  const { solution } = played;
  if (!solution) return;
  stop();
  watchman.stop();
  warn(false);
  element("play-stop").disabled = false;
  // The whole playback is one thing to undo.
  turn(() => {
    game.past.push(game.steps);
    game.future = [];
    return { steps: [], hint: null };
  });
  let shown = 0;
  playback = setInterval(() => {
    const steps = solution.slice(0, ++shown);
    turn(() => ({ steps, hint: null }));
    if (shown >= solution.length) stop();
  }, STEP_MILLISECONDS);
}

// The keys work wherever the focus is. The field for a number keeps only the one that edits it.
function onKey(event) {
  if (event.ctrlKey || event.altKey || event.metaKey || (event.target.matches("input") && event.key === "Backspace")) return;
  const command = { z: undo, backspace: undo, y: redo, r: restart, h: hint, g: retreat }[event.key.toLowerCase()];
  if (WAYS[event.key]) go(WAYS[event.key], event.shiftKey);
  else if (command) command();
  else return;
  event.preventDefault();
}

function onPointerDown(start) {
  element("stage").setPointerCapture(start.pointerId);
  element("stage").onpointerup = (end) => {
    const [x, y] = [end.clientX - start.clientX, end.clientY - start.clientY];
    if (Math.hypot(x, y) < SWIPE_PIXELS) return;
    if (Math.abs(x) > Math.abs(y)) go(x < 0 ? "l" : "r");
    else go(y < 0 ? "u" : "d");
  };
}

// Opens `board` where it was left. Its `solution` is searched for when needed, if it has none.
export async function play({ title, board, solution }) {
  await turns;
  game = games.get(board) ?? { board, steps: [], past: [], future: [] };
  game.solution ??= solution;
  games.set(board, game);
  element("play-title").textContent = title;
  element("drag").value = 0;
  await turn(() => ({}));
  watchForDeadlock(null);
  element("play").showModal();
}

export function setUpPlay() {
  for (const button of document.querySelectorAll("[data-go]")) button.onclick = () => go(button.dataset.go);
  element("play").onkeydown = onKey;
  element("play").onclose = () => {
    stop();
    watchman.stop();
  };
  element("stage").onpointerdown = onPointerDown;
  element("close").onclick = () => element("play").close();
  element("undo").onclick = undo;
  element("redo").onclick = redo;
  element("restart").onclick = restart;
  element("hint").onclick = hint;
  element("retreat").onclick = retreat;
  element("playback").onclick = showSolution;
  element("play-stop").onclick = stop;
}
