// Times the web package beside the same work in native.cpp.
// Usage: node web.mjs NATIVE_PROGRAM

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

import { init, World } from "../../bindings/web/dist/index.js";

const valley = { min: [-3072, 1792], max: [-2048, 2816] };

/** Each prepares, which is not timed, and gives the work that is. */
const jobs = {
  generation: (world) => () =>
    world.snapshot().readHeights({ x: 0, y: 0, width: 1024, height: 1024, level: 0 }).at(-1),
  rays(world) {
    const ground = world.snapshot();
    ground.load(valley);
    const rays = new Float64Array(7 * 100_000);
    for (let i = 0; i < 100_000; ++i) {
      rays.set(
        [
          -2900 + ((i * 37) % 701),
          1950 + ((i * 53) % 691),
          1300,
          (i % 7) - 3,
          (i % 5) - 2,
          -10,
          100e3,
        ],
        7 * i,
      );
    }
    return () =>
      ground.rayDistances(rays).reduce((sum, metres) => sum + (metres < Infinity ? metres : 0));
  },
  brushes(world) {
    world.snapshot().load(valley);
    return () => {
      for (let i = 0; i < 100; ++i)
        world.apply({ op: "raise", at: [-2900 + 7 * i, 2300], radius: 32, amount: 1 });
      return world.snapshot().height([-2600, 2300]);
    };
  },
  railway: (world) => () => {
    world.apply({
      op: "corridor",
      name: "line",
      points: [
        [-3000, 2490, 920],
        [-2020, 2290, 944],
      ],
      spans: "auto",
    });
    return world.snapshot().quantities("line").cutM3;
  },
  view: (world) => () => {
    const streamer = world.stream();
    const { figures } = streamer.finish({ eye: [-2610, 2300, 985] });
    streamer.dispose();
    return figures.tiles;
  },
};

await init();
for (const line of execFileSync(process.argv[2], { encoding: "utf8" }).trim().split("\n")) {
  const [name, native, sum] = line.split(" ");
  let least = Infinity;
  for (let run = 0; run < 5; ++run) {
    const world = World.create({ recipe: "alpine", seed: 5, withFoliage: true });
    const work = jobs[name](world);
    const start = performance.now();
    assert.equal(work(), Number(sum), `${name} differs from native`);
    least = Math.min(least, performance.now() - start);
    world.dispose();
  }
  const times = (least / (1000 * native)).toFixed(2);
  console.log(
    `${name}: ${least.toFixed(1)} ms, native ${(1000 * native).toFixed(1)} ms; ${times} times`,
  );
}
