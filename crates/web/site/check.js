// Checking one level of a typed or opened collection.

import { Engine } from "./engine.js";
import { element, inFives, searched, setRunning } from "./page.js";
import { play } from "./play.js";

// An analysis has six questions, which share its limit.
const ANALYSIS_FACTOR = 6;

const painter = new Engine();
const solver = new Engine();
let picked = {};
let picking = Promise.resolve();
let solution = null;

function report({ message = "", error, status, solution: found }) {
  solution = found ?? null;
  element("check-status").textContent = error ?? message;
  element("check-progress").textContent = "";
  element("solution").textContent = inFives(found ?? []);
  element("raise").hidden = status !== "unsettled";
  showFindings({});
}

function showFindings({ findings = [], svg = picked.svg, complete = true }) {
  element("findings").replaceChildren(...findings.map((text) => Object.assign(document.createElement("li"), { textContent: text })));
  element("raise").hidden &&= complete;
  if (svg) element("preview").innerHTML = svg;
}

// Reads the level with this index from the text. What was found out about the last one would mislead.
function pick(index = element("level").selectedIndex) {
  solver.stop({ outdated: true });
  picking = painter.ask({ task: "pick", text: element("board").value, index: Math.max(index, 0) }).then((answer) => {
    picked = answer;
    const { error, line, names } = picked;
    if (names) {
      element("level").replaceChildren(...names.map((name) => new Option(name)));
      element("level").selectedIndex = picked.index;
    }
    element("level").disabled = !(names?.length > 1);
    element("fault").textContent = error ?? "";
    element("show-fault").hidden = !line;
    element("check-play").disabled = Boolean(error);
    element("board").ariaInvalid = Boolean(error);
    element("preview").classList.toggle("stale", Boolean(error));
    report({});
  });
  return picking;
}

// Selects the character at the fault's line and column, and brings it into view.
function showFault() {
  const board = element("board");
  const lines = board.value.split("\n");
  const before = [...lines[picked.line - 1] ?? ""].slice(0, picked.column - 1);
  const start = [...lines.slice(0, picked.line - 1), before.join("")].join("\n").length;
  board.focus();
  board.setSelectionRange(start, start + 1);
  const style = getComputedStyle(board);
  const pen = Object.assign(document.createElement("canvas").getContext("2d"), { font: `${style.fontSize} ${style.fontFamily}` });
  board.scrollTop = (picked.line - 0.5) * parseFloat(style.lineHeight) - board.clientHeight / 2;
  board.scrollLeft = pen.measureText(before.join("")).width - board.clientWidth / 2;
  board.scrollIntoView({ block: "nearest" });
}

async function search() {
  const request = { board: picked.board, limit: element("limit").valueAsNumber };
  let soFar = searched({ positions: 0, least: 0 });
  report({ message: "Searching…" });
  const answer = await solver.ask({ task: "check", ...request }, (news) => {
    element("check-progress").textContent = soFar = searched(news);
  });
  if (answer.outdated) return;
  report(answer.stopped ? { message: `Stopped. ${soFar}` } : answer);
  if (!answer.status) return;
  element("check-progress").textContent = "Analysing…";
  const analysis = await solver.ask({ task: "analyze", ...request, limit: ANALYSIS_FACTOR * request.limit });
  if (analysis.outdated) return;
  element("check-progress").textContent = analysis.stopped ? "The analysis was stopped." : (analysis.error ?? "");
  showFindings(analysis);
}

async function check() {
  await picking;
  if (picked.error) return picked.line && showFault();
  setRunning(element("check-start"), element("check-stop"), true);
  await search();
  setRunning(element("check-start"), element("check-stop"), false);
}

function openFile() {
  const [file, reader] = [element("file").files[0], new FileReader()];
  reader.onload = () => {
    element("board").value = reader.result;
    pick(0);
  };
  reader.onerror = () => (element("fault").textContent = `${file.name} cannot be read.`);
  if (file) reader.readAsText(file);
  // So that the same file can be opened again.
  element("file").value = "";
}

export function setUpCheck() {
  element("check-form").onsubmit = (event) => {
    event.preventDefault();
    if (!element("check-start").disabled) check();
  };
  element("board").oninput = element("level").onchange = () => pick();
  element("open").onclick = () => element("file").click();
  element("file").onchange = openFile;
  element("raise").onclick = async () => {
    const limit = element("limit");
    limit.value = Math.min(10 * limit.valueAsNumber, limit.max);
    await pick();
    element("check-start").focus();
    element("check-form").requestSubmit();
  };
  element("check-stop").onclick = () => solver.stop();
  element("show-fault").onclick = showFault;
  element("check-play").onclick = () => picking.then(() => picked.error || play({ ...picked, solution }));
  return pick();
}
