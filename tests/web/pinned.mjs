// The worlds and the digest of tests/released/scenario.cpp. `berm` makes worlds, here or in a worker.

const surfaces = ["natural", "modified", "top", "water"];

async function digestOf(world) {
  let state = 0xcbf29ce484222325n;
  const add = (values) => {
    for (const byte of new Uint8Array(values.buffer))
      state = BigInt.asUintN(64, (state ^ BigInt(byte)) * 0x100000001b3n);
  };
  const addNumbers = (...values) => add(Float64Array.from(values.flat()));

  const ground = await world.snapshot();
  for (const level of [0, 1, 4]) {
    const window = { x: -2, y: -2, width: (260 >> level) + 3, height: (196 >> level) + 3, level };
    for (const surface of surfaces) add(await (await world.snapshot(surface)).readHeights(window));
    for (const read of ["readClasses", "readPaint", "readHoles"]) add(await ground[read](window));
  }
  for (let i = 0; i < 100; ++i) {
    const at = [20 + i * 2.1, 170 - i * 1.3];
    const hit = await ground.raycast({
      origin: [...at, 300],
      direction: [0.03, 0.02, -1],
      maxDistance: 400,
    });
    addNumbers(
      (await ground.height(at)) ?? 0,
      (await ground.samples([at]))[0]?.slope ?? 0,
      hit?.distance ?? 0,
    );
  }
  for (const { name, length } of await ground.features()) {
    const { cutM3, fillM3, holeCells } = await ground.quantities(name);
    addNumbers(length, cutM3, fillM3, holeCells);
  }
  for (const own of await ground.instances({ min: [0, 0], max: [256, 192] })) {
    const reason = { hidden_hole: 0n, hidden_feature: 1n, hidden_slope: 2n }[own.hidden] ?? 9n;
    add(BigUint64Array.of(own.id, reason));
    addNumbers(own.position, own.forward, own.up, own.scale);
  }
  const { count, centroid } = await ground.blockSummary();
  addNumbers(count, centroid);
  return state.toString(16);
}

function sampled(berm) {
  const heightsMm = Int32Array.from({ length: 90 * 66 }, (_, i) => {
    const [x, y] = [i % 90, Math.floor(i / 90)];
    return x + y < 6 ? -(2 ** 31) : 95_000 + x * (90 - x) * 9 + y * 50 + ((x * y) % 7) * 40;
  });
  const recipe = { layers: [{ kind: "noise", wavelength: 20, amplitude: 0.3, octaves: 2 }] };
  const grid = { columns: 90, rows: 66, origin: [-0.25, 0.5], sampleSpacing: 3, spacing: 1.25 };
  return berm.fromSamples({ heightsMm, ...grid, crs: "EPSG:32632", recipe });
}

/** Gives what pinned.txt should hold, and each world's file. `read` gives a file's bytes by its name. */
export async function pinnedWorlds(berm, read) {
  const every = await read("every.edits");
  const wooded = (recipe, spacing) => berm.create({ recipe, spacing, seed: 7, withFoliage: true });
  const scenarios = {
    hills: [await wooded("hills", 1), every],
    alpine: [await wooded("alpine", 0.7), { op: "sea", level: 600 }],
    rooms: [await wooded("rooms", 2), { op: "paint_layer", name: "moss" }],
    sampled: [await sampled(berm), every],
  };
  let text = "";
  const files = {};
  for (const [name, [made, edits]] of Object.entries(scenarios)) {
    await made.apply(edits);
    text += name;
    for (const world of [await berm.fromBytes(await read(`${name}.berm`)), made]) {
      text += ` ${await world.hash()} ${await digestOf(world)}`;
    }
    text += "\n";
    files[`${name}.berm`] = await made.toBytes();
  }
  return { text, files };
}
