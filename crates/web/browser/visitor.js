// Visits to the built site, and what a visitor does there.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { firefoxDownloads, launch, launchFirefox, serve, shot } from "./support.js";

export const DESK = { viewport: { width: 1100, height: 800 } };
export const CORRIDOR = "#######\n#@$ . #\n#######";
// Far too many positions to settle during a test.
export const ENDLESS = `############
#@         #
# $ $ $ $  #
#  $ $ $ $ #
# $ $ $ $  #
#  #### #  #
#          #
#  ......  #
#  ......  #
############
Rules: push-2`;

const browsers = {};
let server;
before(async () => ([browsers.Chromium, browsers.Firefox, server] = await Promise.all([launch(), launchFirefox(), serve()])));
after(() => Promise.all(Object.values(browsers).map((browser) => browser.close())).then(() => server.close()));

// Runs `use` on a fresh page in each of the browsers, which must then have sent, stored and thrown nothing.
export function visit(name, use, { device = DESK, only } = {}) {
  for (const browser of only ? [only] : ["Chromium", "Firefox"]) {
    test(`${name} (${browser})`, async (t) => {
      const context = await browsers[browser].newContext(device);
      t.after(() => context.close());
      const [page, address, events] = [await context.newPage(), `http://127.0.0.1:${server.address().port}/`, []];
      page.on("pageerror", (error) => events.push(error.message));
      page.on("console", (message) => events.push(message.text()));
      await page.goto(address);
      await page.locator("#tools").waitFor();
      context.on("request", (request) => request.url().startsWith("blob:") || events.push(request.url()));
      await use(page, t);
      assert.deepEqual(events, []);
      assert.equal(page.url(), address);
      assert.deepEqual(await page.evaluate(() => [localStorage.length, sessionStorage.length, document.cookie]), [0, 0, ""]);
    });
  }
}

export const shows = (page, id, text) => page.locator(`#${id}`).filter({ hasText: text }).waitFor();
export const capture = (page, name) => page.screenshot({ path: shot(`${name}.png`), fullPage: true });

// In Firefox, `fill` adds to a number in place of replacing it.
export async function enter(page, id, value) {
  await page.press(`#${id}`, "ControlOrMeta+a");
  await page.keyboard.press("Delete");
  await page.keyboard.insertText(String(value));
}

export async function make(page, fields) {
  for (const [id, value] of Object.entries(fields)) await enter(page, id, value);
  await page.click("#make-start");
  await shows(page, "make-status", "Boards made");
}

// Playwright is not told of Firefox's downloads, so those are taken from its folder.
async function takeDownload() {
  for (let tries = 0; tries < 600; tries++, await setTimeout(50)) {
    const [file, ...parts] = readdirSync(firefoxDownloads).map((name) => join(firefoxDownloads, name));
    if (!file || parts.length || file.endsWith(".part") || !statSync(file).size) continue;
    const bytes = readFileSync(file);
    rmSync(file);
    return bytes;
  }
  assert.fail("nothing was downloaded");
}

export async function download(page, id) {
  if (page.context().browser() === browsers.Firefox) return page.click(`#${id}`).then(takeDownload);
  const [file] = await Promise.all([page.waitForEvent("download"), page.click(`#${id}`)]);
  return readFileSync(await file.path());
}

export async function type(page, board) {
  await page.click("[aria-controls=check]");
  await page.fill("#board", board);
}

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}
