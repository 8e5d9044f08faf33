import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { test } from "node:test";

import {
  Changed,
  encodeEdits,
  init,
  listEdits,
  Meet,
  Repair,
  startWorker,
  withProgress,
  World,
} from "berm";

import { pinnedWorlds } from "./pinned.mjs";

const line = {
  op: "corridor",
  name: "line",
  points: [
    [0, 0, 4],
    [200, 0, 4],
  ],
};
const hill = { op: "raise", at: [0, 90], radius: 9, amount: 2 };

/** Level ground at 10 m, with a cutting down to 4 m. */
function cutting(host) {
  const world = World.create({ recipe: { height: 10 } }, host);
  world.apply(line);
  return world;
}

function near(found, wanted, within = 1e-3) {
  assert.ok(Math.abs(found - wanted) <= within, `${found} is not ${wanted}`);
}

function refused(work, message, code = "bad_input") {
  assert.throws(work, { name: "BermError", message, code });
}

test("it says what to do before it is loaded", async () => {
  refused(() => World.create(), /await init\(\)/, "unavailable");
  await assert.rejects(startWorker(), /no web workers/);
  await init();
});

test("the pinned worlds give their hashes and digests", async () => {
  const { text, files } = await pinnedWorlds(World, (name) => readFile(`pinned/${name}`));
  assert.equal(text, await readFile("pinned/pinned.txt", "utf8"));
  for (const [name, bytes] of Object.entries(files)) await writeFile(`from_node/${name}`, bytes);
});

test("a city that 0.1 stored opens with its history", async () => {
  const world = World.fromBytes(await readFile("pinned/city.berm"));
  const hash = world.hash();
  world.undo();
  assert.notEqual(world.hash(), hash);
  world.redo();
  assert.equal(World.fromBytes(world.toBytes()).hash(), hash);
});

test("a cutting has its geometry", () => {
  const ground = cutting().snapshot();
  assert.deepEqual(ground.heights(Float64Array.of(100, 0, 100, 7)), Float64Array.of(4, 6));
  assert.equal(ground.samples([[100, 7.5]])[0].groundClass, "cut");
  assert.equal(ground.raycast({ origin: [100, 7, 50] }).distance, 44);
  const downAndUp = Float64Array.of(100, 7, 50, 0, 0, -1, 99, 100, 7, 50, 0, 0, 1, 99);
  assert.deepEqual(ground.rayDistances(downAndUp), Float64Array.of(44, Infinity));
  assert.equal(ground.floors([[100, 0, 6]])[0].feature, "line");
  assert.equal(ground.raycastsScene([{ origin: [100, 0, 9] }], Meet.ground)[0].kind, "ground");
  assert.equal(ground.visible([100, 0, 5], [100, 40, 10.5]), false);
  near(ground.intervals("line", 50)[1].cutM3, 50 * 6 * (8 + 1.5 * 6), 10);
  near(ground.stations("line", 0.005)[30_000].position[0], 150);
  near(ground.posesAtDistances("line", [20], 0)[0].position[0], 20);
  near(ground.locate([[30, 9]])[0].offset, 9);
  assert.deepEqual(ground.linesNear([30, 9], 5), []);
  assert.deepEqual(ground.feature("line").points, line.points);

  const preview = ground.with({
    ...line,
    name: "路",
    lanes: 2,
    points: [
      [100, -50, 4],
      [100, 50, 4],
    ],
  });
  const [{ kind, arms, features }] = preview.junctions();
  assert.deepEqual([kind, arms.length, features], ["level_crossing", 4, ["line", "路"]]);
  assert.equal(preview.changedFeatures(ground)[0].running, "road");
});

test("arrays are edits, and ids keep all of their bits", () => {
  const world = cutting();
  const window = { x: 0, y: 50, width: 2, height: 1, level: 0 };
  const { placed } = world.apply([
    {
      op: "set_posts",
      window,
      heightsMm: Int32Array.of(11e3, 12e3),
      extension: "snow",
      coverMm: Int32Array.of(0, 300),
    },
    {
      op: "stamp_heights",
      at: [0, 100],
      radius: 8,
      heightsMm: new Int32Array(4).fill(500),
      columns: 2,
      rows: 2,
    },
    {
      op: "atlas",
      name: "sheet",
      rgba: Uint8Array.of(1, 2, 3, 255),
      width: 1,
      height: 1,
      tileSize: 1,
    },
    {
      op: "place_blocks",
      types: ["stone", "#c08040"],
      blocks: [{ at: [0, 70, 20], type: 1, state: 0 }],
    },
    { op: "instance_type", name: "mast" },
    { op: "place", type: "mast", at: [-4e6, -4e6] },
  ]);
  const ground = world.snapshot();
  assert.deepEqual(
    [
      ...ground.heights([
        [1, 50],
        [0, 100],
      ]),
      ground.readCover("snow", window)[1],
    ],
    [12, 10.5, 300],
  );
  assert.equal(ground.names("block_types")[ground.block([0, 70, 20]).type], "#c08040");
  assert.deepEqual(ground.blockTexture(1, 0), Uint8Array.of(1, 2, 3, 255));
  world.apply({ op: "erase", ids: placed });
  assert.deepEqual(world.snapshot().instanceChanges(ground).erased, placed);
  assert.equal(
    World.create({ seed: 2n ** 64n - 1n })
      .snapshot()
      .info().seed,
    2n ** 64n - 1n,
  );
});

test("a river flows", () => {
  const world = World.create({ recipe: { height: 10 } });
  world.apply({
    op: "river",
    name: "brook",
    points: [
      [0, 0, 9],
      [100, 0, 8],
    ],
  });
  const ground = world.snapshot();
  const [east, north] = ground.flow([50, 0]).velocity;
  assert.ok(Math.hypot(east - 2.5, north) < 1e-9);
  assert.equal(ground.flow([50, 50]), null);
  const [{ materials }] = ground.readMaterials({ x: 50, y: 0, width: 1, height: 1, level: 0 });
  assert.equal(ground.names("ground_materials")[materials[0]], "gravel");
});

test("bad input is named, and changes nothing", () => {
  const world = cutting();
  const hash = world.hash();
  refused(() => world.apply([hill, { op: "remove", name: "lane" }]), /edit 2/, "not_found");
  refused(() => world.apply({ op: "sea", level: NaN }), /"level" is NaN/);
  refused(() => world.apply(hill, { lable: "x" }), /no setting "lable"/);
  refused(() => world.apply(hill, { label: "a\0b" }), /zero/);
  refused(() => world.revert(-1), /"step" must be a whole number/);
  const window = { x: 0, y: 0, width: 9, height: 9, level: 0 };
  refused(
    () => world.apply({ op: "set_posts", window, heightsMm: new Int32Array(80) }),
    /81 values/,
  );
  refused(
    () => world.apply({ op: "set_posts", window, heightsMm: new Float32Array(81) }),
    /Int32Array/,
  );
  refused(() => world.snapshot().height({ x: 1, y: 2 }), /"\[x, y\]" must be an array/);
  refused(() => world.snapshot().raycast({ origin: [0, 0, 0], dir: [1, 0, 0] }), /"dir"/);
  refused(() => world.snapshot().floors([[0, 0, 9]], { water: true }), /"filter"/);
  refused(() => world.snapshot().poses("line", "100"), /must be an array/);
  refused(() => world.snapshot().instances([0, 0, 9, 9]), /keys of min, max/);
  refused(() => world.changesSince(0, "heights"), /"bits"/);
  refused(() => world.toBytes(false), /keys of history/);
  refused(() => world.stream().finish([9, 9, 9]), /keys of eye/);
  refused(() => world.stream().tick({}), /"seconds"/);
  refused(() => world.snapshot().changesSince(world), /not a Snapshot/);
  refused(
    () => world.snapshot().readHeights({ ...window, width: 65536, height: 65536 }),
    /memory/,
    "limit",
  );
  refused(() => world.stream({ ground: "mesh" }), /one of meshes, images, none/);
  refused(() => World.fromBytes("world.berm"), /Uint8Array/);
  refused(() => World.fromBytes(world.toBytes().subarray(0, 3000)), /cut short/, "damaged");
  assert.equal(world.hash(), hash);
});

test("a disposed handle says so, and the others go on", () => {
  const world = cutting();
  const [ground, streamer] = [world.snapshot(), world.stream({ viewDistance: 500 })];
  world.dispose();
  world.dispose();
  refused(() => world.undo(), /this World has been disposed/);
  assert.equal(ground.height([100, 7]), 6);
  assert.ok(streamer.finish({ eye: [0, 0, 50] }).figures.isBuilt);
  ground.dispose();
  refused(() => streamer.show(ground), /this Snapshot has been disposed/);
});

test("steps are undone, reverted and journalled", () => {
  const world = cutting();
  const hash = world.hash();
  const { sequence } = world.changesSince(0);
  world.beginStroke("mound", "Zoë");
  for (let dab = 0; dab < 3; ++dab) world.apply({ ...hill, at: [0, 300] });
  world.endStroke();
  const { changes } = world.changesSince(sequence, Changed.heights);
  assert.deepEqual(
    new Set(changes.map(({ cause, area }) => area.min[1] > 200 && cause)),
    new Set(["sculpt"]),
  );
  const [{ id, label, author }] = world.steps();
  assert.deepEqual([label, author, world.stepsOverlapping(id)], ["mound", "Zoë", []]);
  world.revert(id);
  assert.equal(world.hash(), hash);
});

test("progress cancels an edit, and what it throws comes out", () => {
  const lines = [];
  const world = cutting({ log: (text) => lines.push(text) });
  const hash = world.hash();
  const raise = () => world.apply({ ...hill, radius: 300 });
  refused(() => withProgress(() => false, raise), /cancel/, "cancelled");
  refused(() => withProgress(() => world.dispose(), raise), /progress callback/, "busy");
  assert.equal(world.hash(), hash);
  world.apply([
    { op: "instance_type", name: "cow", kind: "actor" },
    { op: "place", type: "cow", at: [9, 90] },
  ]);
  const { warnings } = world.apply({ op: "hole", at: [9, 90], radius: 3 });
  assert.deepEqual([warnings.length, warnings[0]], [1, lines.at(-1)]);
});

test("edits that outgrow the memory for tiles are kept", () => {
  const [small, large] = [{ memory: 1 << 20 }, {}].map((host) =>
    World.create({ recipe: "hills" }, host),
  );
  for (const world of [small, large]) {
    for (let i = 0; i < 4; ++i) world.apply({ op: "smooth", at: [900 * i, 0], radius: 400 });
  }
  assert.equal(
    World.fromBytes(small.toBytes()).snapshot().height([9, 9]),
    large.snapshot().height([9, 9]),
  );
  assert.equal(small.hash(), large.hash());
});

test("a client predicts, and is repaired", () => {
  const server = cutting();
  const [shipped, replica] = [server.snapshot(), World.fromBytes(server.toBytes())];
  const { sequence } = shipped.info();
  const prediction = replica.predict(sequence);
  const ticket = prediction.add(hill);
  assert.equal(prediction.snapshot().height(hill.at), 12);
  assert.equal(listEdits(encodeEdits(hill))[0].amount, 2);
  server.apply(encodeEdits(hill));
  prediction.takePatch(server.patchSince(sequence), ticket);
  assert.deepEqual([replica.hash(), prediction.figures().pending], [server.hash(), 0]);
  assert.equal(World.loadGame(shipped, server.saveGame(shipped)).hash(), server.hash());

  prediction.dispose();
  replica.apply({ op: "remove", name: "line" });
  const repair = Repair.start(replica.snapshot());
  while (!repair.isDone()) repair.take(Repair.answer(server.snapshot(), repair.question()));
  replica.applyPatch(repair.patch());
  assert.equal(replica.hash(), server.hash());
});

test("a streamer gives an edit with all of its parts, and the look when it changes", () => {
  const world = cutting();
  const streamer = world.stream({ viewDistance: 2000 });
  const tiles = new Map();
  const finish = () => {
    const update = streamer.finish({ eye: [100, 0, 30] });
    for (const { kind, tile, key } of update.changes) {
      if (kind === "create") tiles.set(JSON.stringify(tile.key), tile);
      if (kind === "remove") assert.ok(tiles.delete(JSON.stringify(key)));
    }
    assert.equal(tiles.size, update.figures.tiles);
    return update;
  };
  const lowest = () =>
    Math.min(
      ...[...tiles.values()].map(({ images }) => images.origin[2] + Math.min(...images.heights)),
    );
  assert.equal(finish().look.grid.length, 64 * 64 * 6);
  near(lowest(), 4);
  world.apply({ op: "remove", name: "line" });
  assert.equal(finish().look, undefined);
  near(lowest(), 10);

  world.apply([
    { op: "instance_type", name: "boulder", model: "rock", kind: "mesh" },
    { op: "place", type: "boulder", at: [90, 30] },
    { op: "blocks", from: [90, 0, 12], to: [90, 0, 12], type: "stone" },
  ]);
  const { look, changes } = finish();
  assert.deepEqual(
    look.instances.map(({ isFoliage, isLeafy }) => [isFoliage, isLeafy]),
    [[false, false]],
  );
  assert.equal([...tiles.values()].flatMap(({ batches }) => batches).length, 1);
  const { chunk, textures } = changes.find(({ kind }) => kind === "create_chunk");
  assert.deepEqual([chunk.meshes[0].indices.length, textures.length > 0], [36, true]);
});
