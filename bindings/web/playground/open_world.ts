// One open world: what the pointer does to it, and its history.

import type { Remote, Vec2, Vec3, World } from "berm";
import { Terrain } from "berm/three";

import { chosenTool, complain, offerDownload, page, say } from "./page.js";
import { tools, type Drag, type Site } from "./tools.js";
import type { View } from "./view.js";

export class OpenWorld {
  /** Whether it has edits that were not downloaded. */
  isUnsaved = false;
  pointer?: PointerEvent;
  readonly terrain: Terrain;

  #savedHash = "";
  #drag?: Drag;
  #lastMove = 0;
  #queue = Promise.resolve();
  #waiting = 0;
  #ringKey = "";

  private constructor(
    private readonly site: Site,
    private readonly view: View,
    private readonly fileName: string,
  ) {
    this.terrain = new Terrain(site.streamer);
    this.terrain.onError = complain;
  }

  static async open(world: Remote<World>, view: View, fileName: string): Promise<OpenWorld> {
    const streamer = await world.stream({
      viewDistance: 40e3,
      instanceDistance: 3000,
      instanceFullDistance: 1100,
    });
    const showGuide = (points: Vec3[]) => {
      view.showGuide(points.map((point) => opened.terrain.fromBerm(point)));
    };
    const opened: OpenWorld = new OpenWorld({ world, streamer, showGuide }, view, fileName);
    opened.#savedHash = await world.hash();
    await opened.#showHistory();
    view.show(opened.terrain);
    return opened;
  }

  close(): void {
    this.#enqueue(async () => {
      this.terrain.dispose();
      await this.site.world.dispose();
    });
  }

  lookAt(eye: Vec3, target: Vec3): void {
    this.view.camera.position.copy(this.terrain.fromBerm(eye));
    this.view.camera.lookAt(this.terrain.fromBerm(target));
  }

  press(event: PointerEvent): void {
    const { start } = tools[chosenTool()];
    this.#enqueue(async () => {
      const at = await this.#pick(event);
      if (!at || this.#drag) return;
      this.#drag = await start?.(this.site, at);
      this.#lastMove = performance.now() - 50;
    });
  }

  release(event: PointerEvent): void {
    this.#endDrag(async (drag) => {
      try {
        await this.#move(drag, await this.#pick(event));
      } finally {
        await drag.finish();
      }
    });
  }

  cancel(): void {
    this.#endDrag((drag) => drag.cancel());
  }

  step(way: "undo" | "redo"): void {
    this.#enqueue(async () => {
      const [label] = (await this.site.world.history())[way];
      if (this.#drag || !label) return;
      await this.site.world[way]();
      say(`${way === "undo" ? "Undid" : "Redid"} ${label}.`);
      await this.#showHistory();
    });
  }

  download(): void {
    this.#enqueue(async () => {
      offerDownload(await this.site.world.toBytes(), this.fileName);
      this.#savedHash = await this.site.world.hash();
      this.isUnsaved = false;
    });
  }

  /** Once a frame. It skips the frame if the worker is still busy with an earlier one. */
  follow(): void {
    if (this.#waiting > 0) return;
    this.#enqueue(async () => {
      const [x, y] = this.terrain.toBerm(this.view.camera.position);
      const [height, at] = await Promise.all([
        this.site.world.ground.height([x, y]),
        this.pointer && this.#pick(this.pointer),
      ]);
      this.view.groundHeight = height;
      if (this.#drag) await this.#move(this.#drag, at);
      await this.#showRing(tools[chosenTool()].hasBrush ? at : undefined);
    });
  }

  #enqueue(job: () => Promise<void>): void {
    ++this.#waiting;
    this.#queue = this.#queue
      .then(job)
      .catch(complain)
      .finally(() => --this.#waiting);
  }

  async #pick(event: PointerEvent): Promise<Vec3 | undefined> {
    const ray = this.terrain.rayOf(this.view.rayThrough(event));
    return (await this.site.world.ground.raycast({ ...ray, maxDistance: 8000 }))?.position;
  }

  async #move(drag: Drag, at: Vec3 | undefined): Promise<void> {
    const now = performance.now();
    const seconds = Math.min((now - this.#lastMove) / 1000, 0.25);
    this.#lastMove = now;
    if (at) await drag.move(at, seconds);
  }

  #endDrag(end: (drag: Drag) => Promise<void>): void {
    this.#enqueue(async () => {
      const drag = this.#drag;
      this.#drag = undefined;
      if (!drag) return;
      say(tools[chosenTool()].hint);
      await end(drag).finally(() => {
        this.site.showGuide([]);
        this.#ringKey = "";
        return this.#showHistory();
      });
    });
  }

  async #showRing(at: Vec3 | undefined): Promise<void> {
    const radius = page.radius.valueAsNumber;
    const key = String([at, radius]);
    if (key === this.#ringKey) return;
    this.#ringKey = key;
    const points = Array.from({ length: at ? 65 : 0 }, (_, index): Vec2 => {
      const [x = 0, y = 0] = at ?? [];
      const angle = (index * Math.PI) / 32;
      return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
    });
    const heights = await this.site.world.ground.heights(points);
    const ring = points.map(([x, y], index): Vec3 => [x, y, heights[index]]);
    this.site.showGuide(ring.filter(([, , z]) => Number.isFinite(z)));
  }

  async #showHistory(): Promise<void> {
    const [history, hash] = await Promise.all([this.site.world.history(), this.site.world.hash()]);
    this.isUnsaved = hash !== this.#savedHash;
    for (const way of ["undo", "redo"] as const) {
      page[way].disabled = history[way].length === 0;
      page[way].title = history[way].at(0) ?? "";
    }
  }
}
