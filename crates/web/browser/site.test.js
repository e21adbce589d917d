// The built site, as a visitor uses it.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { DIST, pagesOf, puzzlekit, scratch, shot } from "./support.js";
import { capture, CORRIDOR, download, ENDLESS, enter, make, press, shows, type, visit } from "./visitor.js";

const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };

test("the site is at most 1 MiB compressed", (t) => {
  const bytes = readdirSync(DIST).reduce((sum, name) => sum + gzipSync(readFileSync(join(DIST, name))).length, 0);
  t.diagnostic(`${bytes} bytes with gzip`);
  assert.ok(bytes <= 1 << 20);
});

visit("boards and sheets are those of the command line", async (page, t) => {
  const seed = "<b>club</b> é 🎲";
  for (const [rules, width, boxes] of [["push-1", 7, 4], ["forced-pull-1", 10, 2], ["push-pull", 5, 3]]) {
    await page.selectOption("#rules", rules);
    await make(page, { width, height: 7, boxes, seed });
    const args = ["blocks", "generate", "--size", `${width}x7`, "--boxes", `${boxes}`, "--count", "6", "--rules", rules, "--seed", seed, "--distinct"];
    assert.equal(String(await download(page, "save-sok")), puzzlekit([...args, "--format", "sok"]));
    puzzlekit([...args, "--output", join(scratch, "boards.pdf")]);
    assert.deepEqual(await download(page, "save-pdf"), readFileSync(join(scratch, "boards.pdf")));
  }
  assert.ok((await page.textContent("#origin")).includes(seed));

  await page.selectOption("#rules", "push-1");
  await make(page, { width: 7, boxes: 4 });
  const time = await page.evaluate(async () => {
    const start = performance.now();
    document.getElementById("make-start").click();
    while (document.getElementById("make-start").disabled) await new Promise((done) => setTimeout(done));
    return performance.now() - start;
  });
  t.diagnostic(`six boards of 7x7 with four boxes: ${Math.round(time)} ms`);
});

visit("a drawn seed is shown, and printing gives the sheet alone", async (page) => {
  await make(page, {});
  assert.match(await page.textContent("#origin"), /^Seed "[0-9a-f]{16}"/);
  assert.match(await page.textContent("#boards"), /Fewest pushes: \d+\. Steps: \d+\. Changes of box: \d+/);
  await capture(page, "make");
  const [boards, solutions, ...more] = pagesOf(await page.pdf({ preferCSSPageSize: true, path: shot("print.pdf") }));
  assert.match(boards, /^\s*Puzzles[^]*Board 1 +Board 2[^]*Board 5 +Board 6/);
  assert.match(solutions, /^\s*Solutions[^]*Board 6[^]*[lurd]{5}/i);
  assert.deepEqual(more, []);

  await make(page, { width: 3, height: 3, boxes: 6 });
  await shows(page, "make-status", "at most 3 boxes");
}, { only: "Chromium" });

visit("a check gives one of three answers, or the fault at its place", async (page) => {
  await page.click("[aria-controls=check]");
  await page.locator("#preview svg").waitFor();
  await page.click("#check-start");
  await shows(page, "check-status", /^Solvable\. Fewest pushes: \d/);
  await capture(page, "check");

  await enter(page, "limit", 1);
  await type(page, puzzlekit(["blocks", "generate", "--boxes", "4", "--seed", "1", "--rules", "pull-1"]));
  await page.click("#check-start");
  await shows(page, "check-status", /^Not settled/);
  await page.click("#raise");
  assert.equal(await page.inputValue("#limit"), "10");

  await enter(page, "limit", 100000);
  await type(page, "########\n#@$$ ..#\n########");
  await page.click("#check-start");
  await shows(page, "check-status", /^No solution\. Positions searched: \d/);

  await type(page, "######\n#@$.@#\n######\nTitle: <img src=x>");
  await shows(page, "fault", "line 2, column 5");
  await page.click("#show-fault");
  assert.equal(await page.$eval("#board", (board) => board.selectionStart), 11);
  await type(page, `${CORRIDOR}\nRules: <img src=x>`);
  await shows(page, "fault", "line 4");
  assert.equal(await page.locator("img").count(), 0);
});

visit("searches show progress and can be stopped", async (page) => {
  await enter(page, "effort", 1000);
  await page.click("#make-start");
  await page.click("#make-stop");
  await shows(page, "make-status", "Stopped");
  await make(page, { effort: 1, count: 1 });
  assert.equal(await page.locator("#boards figure").count(), 1);

  await type(page, ENDLESS);
  await enter(page, "limit", 1000000000);
  await page.click("#check-start");
  await shows(page, "check-progress", /Positions searched: [1-9].* at least [1-9]/);
  await page.click("#check-stop");
  await shows(page, "check-status", /^Stopped\. Positions searched: [1-9].* at least [1-9]/);
  await type(page, CORRIDOR);
  await page.click("#check-start");
  await shows(page, "check-status", "Fewest pushes: 2");
});

visit("a board is played by keyboard alone", async (page) => {
  await press(page, "Tab", "Tab", "Enter", "Tab", "ControlOrMeta+a");
  await page.keyboard.insertText(CORRIDOR);
  await press(page, "Tab", "Tab", "Enter");
  await shows(page, "play-count", "Steps: 0.");
  await press(page, "ArrowUp");
  await shows(page, "play-status", "Not allowed");
  await press(page, "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft", "z");
  await shows(page, "play-count", "Steps: 1. Pushes: 1.");
  await press(page, "y");
  await shows(page, "play-status", "Solved!");
  await press(page, "Escape");

  await page.fill("#board", "######\n#$.@ #\n######\nRules: push-pull");
  await page.click("#check-play");
  await page.locator("#pulling").waitFor();
  await press(page, "ArrowLeft", "Shift+ArrowRight");
  await shows(page, "play-status", "Solved!");
  await press(page, "z");
  await shows(page, "play-count", "Steps: 1.");
  await enter(page, "drag", 1);
  await press(page, "ArrowRight");
  await shows(page, "play-status", "Solved!");
});

visit(
  "a phone fits the page, and plays by touch",
  async (page) => {
    await make(page, { count: 2, seed: "phone", "max-pushes": 4 });
    await capture(page, "phone-make");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    await page.getByLabel("Play Board 2").tap();
    await page.tap("#playback");
    await shows(page, "play-status", "Solved!");
    await page.screenshot({ path: shot("phone-play.png") });
    await page.tap("#close");

    await type(page, CORRIDOR);
    await capture(page, "phone-check");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    await page.tap("#check-play");
    await page.getByLabel("Right", { exact: true }).tap();
    await shows(page, "play-count", "Pushes: 1.");
    const [{ x, y }, screen] = [await page.locator("#stage").boundingBox(), await page.context().newCDPSession(page)];
    for (const [type, ...touchPoints] of [["touchStart", { x: x + 40, y: y + 40 }], ["touchMove", { x: x + 140, y: y + 40 }], ["touchEnd"]]) {
      await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
    await shows(page, "play-status", "Solved!");
  },
  { device: PHONE, only: "Chromium" },
);

visit("a level is picked from a collection, and analysed", async (page) => {
  await make(page, { width: 5, height: 5, boxes: 2, count: 3, seed: "pick" });
  const sok = await download(page, "save-sok");
  await type(page, String(sok));
  await page.selectOption("#level", "3. Board 3");
  await page.click("#check-start");
  const analysis = JSON.parse(puzzlekit(["blocks", "analyze", "-", "--level", "3", "--json"], sok));
  await shows(page, "findings", `Fewest moves: ${analysis.fewest_moves}.Solutions with the fewest pushes: ${analysis.optimal_solutions}.`);
  await shows(page, "preview", "dead cell");
  await capture(page, "analysis");

  const file = join(scratch, "two.sok");
  writeFileSync(file, `\ufeff; <b>Good</b>\r\n${CORRIDOR}\r\n\r\n; Bad\r\n#####\r\n#@$$#\r\n#####`, "utf16le");
  await page.setInputFiles("#file", file);
  await page.selectOption("#level", "2. Bad");
  await shows(page, "fault", "line 7");
  await page.selectOption("#level", "1. <b>Good</b>");
  await page.click("#check-play");
  await shows(page, "play-title", "<b>Good</b>");
});

visit("a fault far down and to the right is scrolled to", async (page) => {
  await type(page, `${"; note\n".repeat(200)}${"#".repeat(300)}\n#@$.${"-".repeat(280)}?${"-".repeat(14)}#\n${"#".repeat(300)}${"\n; note".repeat(200)}`);
  await shows(page, "fault", "line 202, column 285");
  await page.$eval("#board", (board) => board.scrollTo(0, 0));
  await page.click("#show-fault");
  const isInView = ({ scrollTop, scrollLeft, scrollHeight, scrollWidth, clientHeight, clientWidth }) => {
    const [y, x] = [(201.5 / 403) * scrollHeight - scrollTop, (284.5 / 300) * scrollWidth - scrollLeft];
    return y > 0 && y < clientHeight && x > 0 && x < clientWidth;
  };
  assert.ok(await page.$eval("#board", isInView));
});

visit("a set has no repeats, and a ramp rises evenly", async (page) => {
  await make(page, { width: 3, height: 3, boxes: 2, count: 6, seed: "1" });
  const copies = puzzlekit(["blocks", "analyze", "-", "--json"], await download(page, "save-sok")).trim().split("\n");
  assert.deepEqual(copies.map((line) => JSON.parse(line).duplicate_of), Array(6).fill(null));
  await make(page, { boxes: 1, count: 300 });
  await shows(page, "make-status", "no more boards that differ");

  await page.check("#ramp");
  await make(page, { width: 6, height: 6, boxes: 2, count: 4, "min-pushes": 3, "max-pushes": 12 });
  assert.deepEqual((await page.textContent("#boards")).match(/(?<=Fewest pushes: )\d+/g), ["3", "6", "9", "12"]);
});

visit("a seed is shown and printed so that it can be typed again", async (page) => {
  const boards = async (seed) => {
    await make(page, { width: 5, height: 5, count: 2, seed });
    return page.innerHTML("#boards");
  };
  assert.equal(await boards(' say "hi" '), await boards('say "hi"'));
  assert.match(await page.textContent("#origin"), /^Seed "say "hi"", floor/);

  const chinese = await boards("推箱子");
  const [, printed] = pagesOf(await download(page, "save-pdf"))[0].match(/Seed "([ -~]+)", floor/);
  assert.equal(await boards(printed), chinese);
});

visit("nothing loses a game, and hints stay while they are followed", async (page) => {
  await type(page, "########\n#      #\n#@ $ . #\n#      #\n########");
  await page.click("#check-play");
  await shows(page, "play-count", "Steps: 0.");
  const shapes = () => page.locator("#stage path").count();
  const plain = await shapes();
  await press(page, "h");
  await shows(page, "play-status", "Hint: right, push right twice.");
  assert.equal(await shapes(), plain + 3);
  await page.screenshot({ path: shot("hint.png") });
  await press(page, "ArrowRight");
  await shows(page, "play-status", "Hint: push right twice.");
  await press(page, "ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft");
  await shows(page, "deadlock", "Deadlock");
  assert.equal(await shapes(), plain);
  await page.click("#retreat");
  await shows(page, "play-count", "Steps: 3. Pushes: 0.");
  assert.equal(await page.textContent("#deadlock"), "");

  await press(page, "r");
  await shows(page, "play-count", "Steps: 0.");
  await press(page, "z");
  await shows(page, "play-count", "Steps: 3. Pushes: 0.");
  await page.click("#playback");
  await shows(page, "play-status", "Solved!");
  await page.click("#undo");
  await shows(page, "play-count", "Steps: 3. Pushes: 0.");
  await page.click("#close");
  await page.click("#check-play");
  await page.locator("#stage").waitFor();
  await press(page, "z");
  await shows(page, "play-count", "Steps: 5. Pushes: 1.");
});

for (const [width, height] of [[390, 720], [740, 360]]) {
  const places = (page, selector) => page.$$eval(selector, (all) => all.map((one) => one.getBoundingClientRect().toJSON()).filter((box) => box.width > 0));
  visit(`the controls stay put and in view at ${width}x${height}`, async (page) => {
    await type(page, "#####\n#@$.#");
    await shows(page, "fault", "line");
    const atFault = await places(page, "#check-form button");
    await page.fill("#board", "########\n#      #\n#@ $ . #\n#      #\n########\nRules: pull-1");
    await page.locator("#show-fault").waitFor({ state: "hidden" });
    assert.deepEqual(await places(page, "#check-form button"), atFault);

    await page.click("#check-play");
    await page.locator("#stage").waitFor();
    const atFirst = await places(page, "dialog button");
    assert.ok(atFirst.every(({ top, left, bottom, right }) => top >= 0 && left >= 0 && bottom <= height && right <= width));
    for (const [keys, id, text] of [[["h"], "play-status", "Hint"], [["ArrowLeft"], "play-status", "Not allowed"], [["ArrowRight", "Shift+ArrowLeft", "ArrowLeft"], "play-count", "Pushes: 1"]]) {
      await press(page, ...keys);
      await shows(page, id, text);
      assert.deepEqual(await places(page, "dialog button"), atFirst);
    }
    await page.screenshot({ path: shot(`play-${width}.png`) });
  }, { device: { viewport: { width, height } } });
}
