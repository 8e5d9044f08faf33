// Uses the playground with a mouse, and checks the files that it gives.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";

import { init, World } from "berm";
import { preview } from "vite";

import { isBlue, isGreen, launch, look, open } from "./browser.mjs";

await init();
const server = await preview({
  build: { outDir: process.env.PLAYGROUND },
  preview: { host: "127.0.0.1", port: 0 },
});
const browser = await launch();
const viewport = { width: 880, height: 440 };
const { page, errors } = await open(browser, server, viewport);
after(() => Promise.all([browser.close(), server.close()]));

const hears = (words) => page.getByRole("status").filter({ hasText: words }).waitFor();
// A click would wait for two frames, which take seconds in software.
const press = (name) => page.getByText(name, { exact: true }).dispatchEvent("click");
const offer = (name, buffer) =>
  page.locator("#file").setInputFiles({ name, buffer, mimeType: "application/octet-stream" });

async function picture(name, places = []) {
  await page.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
  );
  await page.locator("#progress").waitFor({ state: "hidden" });
  return look(page, name, places);
}

async function download() {
  const [file] = await Promise.all([page.waitForEvent("download"), press("Download")]);
  return World.fromBytes(await readFile(await file.path()));
}

async function drag(from, to, meanwhile) {
  await page.mouse.move(from[0] * viewport.width, from[1] * viewport.height);
  await page.mouse.down();
  await page.mouse.move(to[0] * viewport.width, to[1] * viewport.height);
  await meanwhile?.();
  await page.mouse.up();
}

let valley;

test("it opens on the demo's valley", async () => {
  await hears("Drag to look");
  const [sky, woods] = await picture("valley", [
    [0.66, 0.02],
    [0.85, 0.7],
  ]);
  assert.ok(isBlue(sky) && isGreen(woods), JSON.stringify([sky, woods]));
  valley = await download();
  assert.deepEqual(valley.snapshot().names("features"), ["railway", "road"]);
});

test("a dragged railway is previewed, and laid with its tunnels or bridges", async () => {
  await press("Railway");
  await drag([0.08, 0.62], [0.9, 0.5], () => hears("Let go to lay it"));
  await hears("Laid railway 1");
  await picture("railway");
  const { name, length, spans } = (await download()).snapshot().features().at(-1);
  assert.ok(
    name === "railway 1" && length > 500 && spans.length > 0,
    JSON.stringify({ name, length, spans }),
  );
});

test("a stroke raises the ground as one step, Esc drops a line, and undo restores the hash", async () => {
  await press("Raise");
  await drag([0.2, 0.85], [0.22, 0.85]);
  await press("Road");
  await drag([0.5, 0.8], [0.7, 0.7], () =>
    hears("Let go").then(() => page.keyboard.press("Escape")),
  );
  const world = await download();
  assert.deepEqual(world.history().undo.slice(0, 2), ["raise", "railway 1"]);
  assert.notEqual(world.hash(), valley.hash());

  await press("Undo");
  await page.keyboard.press("Control+z");
  await hears("Undid railway 1");
  assert.equal((await download()).hash(), valley.hash());
});

test("a damaged file is refused by name, and a sound one opens", async () => {
  const bytes = await readFile("pinned/sampled.berm");
  await offer("<b>half.berm", bytes.subarray(0, bytes.length / 2));
  assert.match(
    await page.getByRole("alert").textContent(),
    /^Could not open <b>half.berm: .*damaged/,
  );
  assert.equal((await download()).hash(), valley.hash());

  await offer("sampled.berm", bytes);
  await hears("Opened sampled.berm");
  await picture("opened");
  assert.equal((await download()).hash(), World.fromBytes(bytes).hash());
  assert.deepEqual(errors, []);
});

test("a browser without WebGL 2 is told so", async (context) => {
  const plain = await launch(["--disable-webgl2"]);
  context.after(() => plain.close());
  const { page } = await open(plain, server, viewport);
  assert.match(await page.getByRole("alert").textContent(), /no WebGL 2.*hardware acceleration/);
  await look(page, "no-webgl", []);
});
