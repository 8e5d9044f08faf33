// The package's types take what is right, and refuse what is wrong. This is compiled, and not run.

import { startWorker, World, type Pose } from "berm";

const world = World.create({ recipe: "hills" });
world.apply({ op: "corridor", name: "a", points: [[0, 0, 1], { at: [9, 9], radius: 5 }], spans: "auto" });
// @ts-expect-error A brush needs a radius.
world.apply({ op: "raise", at: [0, 0], amount: 1 });
// @ts-expect-error There is no such surface.
world.snapshot("bottom");

const remote = await (await startWorker()).create();
export const poses: Pose[] = await remote.ground.poses("a", [0]);
// @ts-expect-error A worker's streamer takes only that worker's snapshots.
await (await remote.stream()).show(world.snapshot());
