// Berm's playground. The world lives in a worker, and this page draws it.

import { startWorker, type BermWorker, type Remote, type Vec3, type World } from "berm";

import { chosenTool, complain, messageOf, page, say } from "./page.js";
import { OpenWorld } from "./open_world.js";
import { tools } from "./tools.js";
import { lines, valley, viewpoint } from "./valley.js";
import { View } from "./view.js";

function showTool(): void {
  const { hint, hasBrush } = tools[chosenTool()];
  say(hint);
  page.brush.hidden = !hasBrush;
  page.radiusText.value = `${page.radius.value} m`;
}

/** From the south, over all that a world has to show. */
async function overviewOf({ ground }: Remote<World>): Promise<[eye: Vec3, target: Vec3]> {
  const [{ content }, info] = await Promise.all([ground.extent(), ground.info()]);
  const [[west, south], [east, north]] = [content.min, content.max];
  const size = Math.min(Math.max(east - west, north - south), 20e3);
  const [x, y] = [(west + east) / 2, (south + north) / 2];
  const z =
    (await ground.height([x, y])) ??
    (info.hasGround ? 0 : (await ground.blockSummary()).centroid[2]);
  const under = (await ground.height([x, y - 0.6 * size])) ?? z;
  return [
    [x, y - 0.6 * size, Math.max(z + 0.4 * size, under + 0.1 * size)],
    [x, y, z],
  ];
}

class Playground {
  #isTurning = false;
  #lastFrame = 0;

  constructor(
    private readonly worker: BermWorker,
    private readonly view: View,
    private opened: OpenWorld,
  ) {
    this.#listenToPointer();
    this.#listenToControls();
    this.#frame(0);
  }

  #frame(time: number): void {
    requestAnimationFrame((next) => {
      this.#frame(next);
    });
    const { opened } = this;
    opened.follow();
    this.view.frame(opened.terrain, Math.min((time - this.#lastFrame) / 1000, 0.2));
    this.#lastFrame = time;
    const { figures } = opened.terrain;
    page.progress.hidden = figures?.isBuilt ?? false;
    page.progress.textContent = `Building: ${figures?.tiles ?? 0} tiles`;
  }

  #listenToPointer(): void {
    const { canvas } = page;
    canvas.oncontextmenu = () => false;
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.opened.pointer = event;
      this.#isTurning = event.button !== 0 || !tools[chosenTool()].start;
      if (!this.#isTurning) this.opened.press(event);
    };
    canvas.onpointermove = (event) => {
      const last = this.opened.pointer ?? event;
      if (this.#isTurning)
        this.view.turn(event.clientX - last.clientX, event.clientY - last.clientY);
      this.opened.pointer = event;
    };
    canvas.onpointerup = (event) => {
      this.#isTurning = false;
      this.opened.release(event);
    };
    canvas.onpointercancel = () => {
      this.#isTurning = false;
      this.opened.cancel();
    };
    canvas.onpointerleave = () => (this.opened.pointer = undefined);
    canvas.onwheel = (event) => {
      event.preventDefault();
      this.view.advance(this.view.rayThrough(event).direction, -event.deltaY / 400);
    };
  }

  #listenToControls(): void {
    page.toolbar.oninput = showTool;
    page.undo.onclick = () => {
      this.opened.step("undo");
    };
    page.redo.onclick = () => {
      this.opened.step("redo");
    };
    page.download.onclick = () => {
      this.opened.download();
    };
    page.open.onclick = () => {
      page.file.click();
    };
    page.file.onchange = () => {
      void this.#open(page.file.files?.[0]);
      page.file.value = "";
    };
    document.ondragover = () => false;
    document.ondrop = (event) => {
      event.preventDefault();
      void this.#open(event.dataTransfer?.files[0]);
    };
    addEventListener("pointerdown", () => (page.problem.hidden = true), true);
    addEventListener("beforeunload", (event) => {
      if (this.opened.isUnsaved) event.preventDefault();
    });
    addEventListener("keydown", (event) => {
      const key = event.key.toLowerCase();
      if (key === "escape") this.opened.cancel();
      if (!(event.ctrlKey || event.metaKey) || !["y", "z"].includes(key)) return;
      event.preventDefault();
      this.opened.step(key === "y" || event.shiftKey ? "redo" : "undo");
    });
  }

  /** A file that is refused leaves the open world as it is. */
  async #open(file: File | undefined): Promise<void> {
    if (!file) return;
    let world: Remote<World> | undefined;
    try {
      world = await this.worker.fromBytes(await file.arrayBuffer());
      const overview = await overviewOf(world);
      if (
        this.opened.isUnsaved &&
        !confirm(`Open ${file.name}, and lose the edits that you have not downloaded?`)
      )
        return;
      const next = await OpenWorld.open(world, this.view, file.name);
      world = undefined;
      this.opened.close();
      this.opened = next;
      next.lookAt(...overview);
      page.problem.hidden = true;
      say(`Opened ${file.name}.`);
    } catch (error) {
      complain(`Could not open ${file.name}: ${messageOf(error)}`);
    } finally {
      await world?.dispose();
    }
  }
}

try {
  const view = new View(page.canvas);
  const worker = await startWorker();
  const world = await worker.create(valley);
  for (const line of lines) await world.apply(line);
  const opened = await OpenWorld.open(world, view, "valley.berm");
  opened.lookAt(viewpoint.eye, viewpoint.target);
  new Playground(worker, view, opened);
  page.toolbar.disabled = false;
  showTool();
} catch (error) {
  say("");
  complain(error);
}
