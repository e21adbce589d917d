// Making boards, printing them and saving them.

import { Engine } from "./engine.js";
import { element, setRunning } from "./page.js";
import { play } from "./play.js";

const generator = new Engine();
const typesetter = new Engine();
let boards = [];

const say = (text) => (element("make-status").textContent = text);

function randomSeed() {
  const bytes = crypto.getRandomValues(new Uint8Array(8));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function settings() {
  const number = (id) => element(id).valueAsNumber;
  // Spaces that nobody can see would give other boards.
  element("seed").value = element("seed").value.trim().replace(/\s+/g, " ");
  return {
    size: `${number("width")}x${number("height")}`,
    boxes: number("boxes"),
    rules: element("rules").value,
    effort: number("effort"),
    count: number("count"),
    ramp: element("ramp").checked,
    min_pushes: number("min-pushes") || null,
    max_pushes: number("max-pushes") || null,
    seed: element("seed").value || randomSeed(),
  };
}

function addBoard(made) {
  const card = element("card").content.cloneNode(true);
  card.querySelector("h2").textContent = made.title;
  card.querySelector("p").textContent = made.summary;
  card.querySelector(".picture").innerHTML = made.svg;
  card.querySelector("button").ariaLabel = `Play ${made.title}`;
  card.querySelector("button").onclick = () => play(made);
  element("boards").append(card);
  element("origin").textContent = made.origin;
  element("made").hidden = false;
  boards.push(made);
}

function setBusy(isBusy) {
  setRunning(element("make-start"), element("make-stop"), isBusy);
  element("make-progress").hidden = !isBusy;
  for (const id of ["print", "save-pdf", "save-sok"]) element(id).disabled = isBusy;
}

async function make() {
  const wanted = settings();
  boards = [];
  element("made").hidden = true;
  element("boards").replaceChildren();
  setBusy(true);
  const showProgress = () => {
    say(`Making board ${Math.min(boards.length + 1, wanted.count)} of ${wanted.count}…`);
    Object.assign(element("make-progress"), { max: wanted.count, value: boards.length });
  };
  showProgress();
  const { stopped, error } = await generator.ask({ task: "generate", ...wanted }, ({ made }) => {
    addBoard(made);
    showProgress();
  });
  const ending = stopped ? "Stopped. " : error ? `The next board cannot be made: ${error}. ` : "";
  await prepareToPrint();
  setBusy(false);
  say(`${ending}Boards made: ${boards.length}.`);
}

const sheet = (format) => typesetter.ask({ task: "sheet", boards, format, paper: element("paper").value });

// Done ahead, so that the browser's own Print command gets the sheet too.
async function prepareToPrint() {
  const { html = "" } = boards.length > 0 ? await sheet("html") : {};
  const page = new DOMParser().parseFromString(html, "text/html");
  element("paper-view").replaceChildren(...page.querySelectorAll("style, .sheet"));
}

function save(name, type, content) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function setUpMake() {
  element("make-form").onsubmit = (event) => {
    event.preventDefault();
    make();
  };
  element("make-stop").onclick = () => generator.stop();
  element("paper").onchange = prepareToPrint;
  element("print").onclick = () => prepareToPrint().then(() => print());
  element("save-sok").onclick = () => save("boards.sok", "text/plain", boards.map(({ sok }) => `${sok}\n`).join(""));
  element("save-pdf").onclick = async () => {
    const { bytes, error } = await sheet("pdf");
    if (error) say(error);
    else save("boards.pdf", "application/pdf", new Uint8Array(bytes));
  };
}
