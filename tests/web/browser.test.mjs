// The package in Chromium: from Vite's server, as the manual has it, and with no bundler.

import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { after, test } from "node:test";

import { createServer, preview } from "vite";

import { isBlue, isGreen, isGrey, launch, look, open } from "./browser.mjs";

const here = { host: "127.0.0.1", port: 0 };
const imports = {
  berm: "/node_modules/berm/dist/index.js",
  "berm/three": "/node_modules/berm/dist/three/index.js",
  three: "/node_modules/three/build/three.module.js",
};
await writeFile(
  "bare.html",
  `<body style="margin: 0"><script type="importmap">${JSON.stringify({ imports })}</script>`,
);

const browser = await launch();
const files = await preview({
  appType: "mpa",
  build: { outDir: "." },
  preview: here,
  logLevel: "error",
});
const viewport = { width: 480, height: 270 };
const openBare = () => open(browser, files, viewport, "bare.html");
after(() => Promise.all([browser.close(), files.close()]));

test("the manual's page shows a railway from its cab", async (context) => {
  const server = await (await createServer({ server: here, logLevel: "error" })).listen();
  const { page, errors } = await open(browser, server, viewport);
  context.after(() => Promise.all([page.close(), server.close()]));
  const isShown = ([sky, track]) => isBlue(sky) && isGrey(track) && track[1] < 190;
  let pixels = [];
  for (let tries = 0; tries < 60 && errors.length === 0; ++tries) {
    await page.waitForTimeout(1000);
    pixels = await look(page, "manual", [
      [0.5, 0.02],
      [0.5, 0.95],
    ]);
    if (isShown(pixels)) break;
  }
  assert.deepEqual(errors, []);
  assert.ok(isShown(pixels), JSON.stringify(pixels));
});

test("the pinned worlds give their hashes and digests in a worker", async () => {
  const { page } = await openBare();
  const { text, files } = await page.evaluate(async () => {
    const [{ startWorker }, { pinnedWorlds }] = await Promise.all([
      import("berm"),
      import("/pinned.mjs"),
    ]);
    return pinnedWorlds(await startWorker(), async (name) =>
      (await fetch(`/pinned/${name}`)).bytes(),
    );
  });
  assert.equal(text, await readFile("pinned/pinned.txt", "utf8"));
  for (const [name, bytes] of Object.entries(files))
    await writeFile(`from_chromium/${name}`, bytes);
});

test("the page goes on while the worker works, and hears why it refuses", async () => {
  const { page } = await openBare();
  const { turns, refusals } = await page.evaluate(async () => {
    const { startWorker } = await import("berm");
    const worker = await startWorker();
    const world = await worker.create({ recipe: "alpine" });
    let turns = 0;
    const timer = setInterval(() => ++turns);
    await world.ground.load({ min: [0, 0], max: [3000, 3000] });
    clearInterval(timer);

    const why = (promise) =>
      promise.catch(({ name, code, message }) => `${name} ${code}: ${message}`);
    const ground = await world.snapshot();
    await ground.dispose();
    const refusals = [
      await why(world.undo()),
      await why(ground.height([0, 0])),
      await why(worker.create({}, { log() {} })),
      await why(startWorker({ wasmUrl: "missing.wasm" })),
    ];
    const unanswered = why(world.hash());
    worker.dispose();
    return { turns, refusals: [...refusals, await unanswered] };
  });
  assert.ok(turns > 0);
  const wanted = [
    /nothing to undo/,
    /this Snapshot has been disposed/,
    /a function/,
    /could not load berm.wasm/,
    /worker has been disposed/,
  ];
  wanted.forEach((words, index) => assert.match(refusals[index], words));
  for (const refusal of refusals) assert.match(refusal, /^BermError \w+: /);
});

/** Looks down on the page's `world`, 200 m wide. */
function showFromAbove(page, middle) {
  return page.evaluate(async (middle) => {
    const [THREE, { createRenderer, Terrain }] = await Promise.all([
      import("three"),
      import("berm/three"),
    ]);
    const { world } = window;
    const renderer = createRenderer({ preserveDrawingBuffer: true });
    renderer.setSize(innerWidth, innerHeight);
    document.body.append(renderer.domElement);
    const terrain = new Terrain(world.stream({ viewDistance: 1000 }));
    const scene = Object.assign(new THREE.Scene().add(terrain), {
      background: new THREE.Color("#f0f"),
    });
    const camera = new THREE.PerspectiveCamera(
      2 * THREE.MathUtils.radToDeg(Math.atan(1 / 4)),
      2,
      50,
      900,
    );
    camera.position.copy(terrain.fromBerm([...middle, 210]));
    camera.rotation.x = -Math.PI / 2;
    const draw = () => {
      do terrain.update(camera, renderer);
      while (!terrain.figures.isBuilt);
      renderer.render(scene, camera);
    };
    draw();
    Object.assign(window, { terrain, renderer, draw });
  }, middle);
}

const places = [0.25, 0.75].flatMap((y) => [0.25, 0.5, 0.75].map((x) => [x, y]));

test("a terrain draws each part in its place, follows an undo, and frees all that it made", async () => {
  const { page, errors } = await openBare();
  await page.evaluate(async () => {
    const { init, World } = await import("berm");
    await init();
    // Far from the origin, as real places are.
    const at = (x, y, ...rest) => [500_000 + x, 5_000_000 + y, ...rest];
    const square = (x, y) => [
      at(x - 9, y - 9),
      at(x + 9, y - 9),
      at(x + 9, y + 9),
      at(x - 9, y + 9),
    ];
    const world = World.create({ recipe: { height: 10 } });
    world.apply([
      { op: "lake", name: "pond", polygon: square(-50, 25), level: 12 },
      { op: "blocks", from: at(-5, 20, 10), to: at(5, 30, 11), type: "#e02020" },
      { op: "hole", at: at(50, 25), radius: 9 },
      { op: "paint", at: at(-50, -25), radius: 9, hardness: 1, layer: "snow" },
      { op: "corridor", name: "road", lanes: 3, points: [at(0, -45, 10), at(0, -5, 10)] },
      { op: "instance_type", name: "boulder", model: "rock", kind: "mesh" },
      { op: "place", type: "boulder", at: at(50, -25), scale: 12 },
    ]);
    window.world = world;
  });
  await showFromAbove(page, [500_000, 5_000_000]);
  const [pond, blocks, hole, snow, road, boulder] = await look(page, "parts", places);
  assert.ok(pond[2] > pond[0] && pond[1] < 110, `pond ${pond}`);
  assert.ok(blocks[0] > 2 * blocks[1], `blocks ${blocks}`);
  assert.deepEqual(hole, [255, 0, 255, 255]);
  assert.ok(Math.min(...snow) > 200, `snow ${snow}`);
  assert.ok(isGrey(road) && road[1] < 130, `road ${road}`);
  assert.ok(isGrey(boulder), `boulder ${boulder}`);

  await page.evaluate(() => (window.world.undo(), window.draw()));
  assert.deepEqual(
    (await look(page, "undone", places)).filter((pixel) => !isGreen(pixel)),
    [],
  );
  const left = await page.evaluate(() => (window.terrain.dispose(), window.renderer.info.memory));
  assert.deepEqual([left, errors], [{ geometries: 0, textures: 0 }, []]);
});

test("a terrain draws a world's own textures and models, and follows a change to them", async () => {
  const { page, errors } = await openBare();
  await page.evaluate(async () => {
    const { init, World } = await import("berm");
    await init();
    window.world = World.fromBytes(await (await fetch("/art.berm")).bytes());
  });
  await showFromAbove(page, [0, 0]);
  const strongest = ([red, green, blue]) => [red, green, blue].indexOf(Math.max(red, green, blue));
  const [grass, awning, through, , road] = (await look(page, "art", places)).map(strongest);
  assert.deepEqual({ grass, awning, through, road }, { grass: 2, awning: 0, through: 2, road: 1 });

  await page.evaluate(() => {
    const albedo = Uint8Array.of(220, 0, 0, 255);
    window.world.apply({ op: "set_textures", material: "grass", width: 1, height: 1, albedo });
    window.draw();
  });
  assert.equal(strongest((await look(page, "art-changed", places))[0]), 0);
  const left = await page.evaluate(() => (window.terrain.dispose(), window.renderer.info.memory));
  assert.deepEqual([left, errors], [{ geometries: 0, textures: 0 }, []]);
});
