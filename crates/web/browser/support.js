// A browser, a server for the built site, and the command line to compare with.

import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, delimiter, extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";

export const DIST = fileURLToPath(new URL("../dist", import.meta.url));
export const scratch = mkdtempSync(join(tmpdir(), "puzzlekit-"));
export const firefoxDownloads = mkdtempSync(join(scratch, "downloads-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm" };

export function puzzlekit(args, input = "") {
  return execFileSync(process.env.PUZZLEKIT, args, { input, encoding: "utf8" });
}

function locate(setting, names) {
  const places = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const found = process.env[setting] ?? places.find((place) => existsSync(place));
  if (!found) throw new Error(`${names[0]} is not on PATH; name it in ${setting}`);
  return found;
}

export function launch() {
  const executablePath = locate("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

// This channel drives an ordinary Firefox, by WebDriver BiDi. From 1.65, Playwright sends commands that Firefox 153 ESR lacks.
export function launchFirefox() {
  return firefox.launch({ channel: "moz-firefox", executablePath: locate("FIREFOX", ["firefox", "firefox-esr"]), downloadsPath: firefoxDownloads });
}

export async function serve() {
  const server = createServer((request, response) => {
    const file = join(DIST, basename(request.url) || "index.html");
    if (!existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": TYPES[extname(file)] }).end(readFileSync(file));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return server;
}

// The text of each page of a PDF file, with its layout.
export function pagesOf(pdf) {
  return execFileSync("pdftotext", ["-layout", "-", "-"], { input: pdf, encoding: "utf8" }).split("\f").slice(0, -1);
}

// Where a picture that is only for people to look at goes; nowhere without SHOTS.
export const shot = (name) => process.env.SHOTS && join(process.env.SHOTS, name);
