import * as THREE from "three";

import { BermError } from "../errors.js";
import type { StreamFigures, Vec3, Viewer } from "../generated/values.js";
import type { Ray } from "../snapshot.js";
import type { SceneChange, SceneUpdate, Streamer } from "../streamer.js";
import type { Remote } from "../worker/client.js";
import { ChunkNode } from "./chunk_node.js";
import { Materials } from "./materials.js";
import { TileNode } from "./tile_node.js";

/**
 * A streamer's scene. Add it to yours, and call `update` before each frame. It is turned so that
 * Berm's z, which is up, is three.js's y.
 */
export class Terrain extends THREE.Group {
  /** The ground is drawn within this many pixels of its true height. */
  pixelError = 2;
  /** Of the last tick. */
  figures?: StreamFigures;
  /** Is told when the picture has changed, for a page that draws only then. */
  onChange?: () => void;
  /** Is told of a tick that failed. The scene is still whole. */
  onError = (error: unknown): void => {
    console.error(error);
  };

  readonly #streamer: Streamer | Remote<Streamer>;
  readonly #materials = new Materials();
  readonly #tiles = new Map<string, TileNode>();
  readonly #chunks = new Map<string, ChunkNode>();
  #viewer: Viewer = {};
  #lastTick = performance.now();
  #isTicking = false;
  #isDisposed = false;

  /** It takes the streamer for its own. */
  constructor(streamer: Streamer | Remote<Streamer>) {
    super();
    this.#streamer = streamer;
    this.rotation.x = -Math.PI / 2;
  }

  /** Toward the sun, in Berm's axes, and of unit length. Change it in place. */
  get sun(): THREE.Vector3 {
    return this.#materials.common.sun.value;
  }

  /** Linear colours, to be changed in place. */
  get sunlight(): THREE.Color {
    return this.#materials.common.sunlight.value;
  }

  get skylight(): THREE.Color {
    return this.#materials.common.skylight.value;
  }

  toBerm(point: THREE.Vector3): Vec3 {
    return this.worldToLocal(point.clone()).toArray();
  }

  fromBerm(point: Readonly<Vec3>): THREE.Vector3 {
    return this.localToWorld(new THREE.Vector3(...point));
  }

  /** A Raycaster's ray, for a snapshot's `raycast`. */
  rayOf(ray: THREE.Ray): Ray {
    this.updateWorldMatrix(true, false);
    const { origin, direction } = ray.clone().applyMatrix4(this.matrixWorld.clone().invert());
    return { origin: origin.toArray(), direction: direction.toArray() };
  }

  update(camera: THREE.PerspectiveCamera, renderer: THREE.WebGLRenderer): void {
    if (this.#isDisposed)
      throw new BermError("this Terrain has been disposed, and cannot be used again");
    const eye = this.worldToLocal(camera.getWorldPosition(new THREE.Vector3()));
    const lines = Math.max(1, Math.round(renderer.getSize(new THREE.Vector2()).y));
    const fieldOfView = camera.getEffectiveFOV();
    this.#viewer = { eye: eye.toArray(), fieldOfView, lines, pixelError: this.pixelError };
    if (!this.#isTicking) this.#tick();

    const pixelAngle = (2 * Math.tan(THREE.MathUtils.degToRad(fieldOfView / 2))) / lines;
    this.#materials.common.pixel_angle.value = pixelAngle / renderer.getPixelRatio();
    this.#materials.common.seconds.value = (performance.now() / 1000) % 3600;
    for (const tile of this.#tiles.values()) tile.chooseDetail(eye, pixelAngle);
  }

  /** Frees all that it has on the GPU, and its streamer. */
  dispose(): void {
    if (this.#isDisposed) return;
    this.#isDisposed = true;
    for (const node of [...this.#tiles.values(), ...this.#chunks.values()]) node.release();
    this.clear().removeFromParent();
    this.#materials.dispose();
    // If its worker has ended, the streamer has gone already.
    Promise.resolve(this.#streamer.dispose()).catch(() => undefined);
  }

  /** A worker is asked again as soon as it answers, for as long as it has tiles to build. */
  #tick(): void {
    const now = performance.now();
    const seconds = (now - this.#lastTick) / 1000;
    this.#lastTick = now;
    let update;
    try {
      update = this.#streamer.tick(this.#viewer, seconds);
    } catch (error) {
      this.onError(error);
      return;
    }
    if (!(update instanceof Promise)) {
      this.#apply(update);
      return;
    }
    this.#isTicking = true;
    update
      .then((done) => {
        this.#isTicking = false;
        if (this.#isDisposed) return;
        this.#apply(done);
        if (done.figures.pending > 0) this.#tick();
      })
      .catch((error: unknown) => {
        this.#isTicking = false;
        if (!this.#isDisposed) this.onError(error);
      });
  }

  #apply({ look, changes, figures, instanceRange }: SceneUpdate): void {
    const { common } = this.#materials;
    if (look) {
      this.#materials.setLook(look);
      common.range.value = instanceRange;
      common.berm_painted_woods_from.value = look.instances.some((type) => type.isFoliage)
        ? instanceRange[1]
        : 0;
    }
    for (const change of changes) this.#change(change);
    this.figures = figures;
    if (changes.length > 0) this.onChange?.();
  }

  #change(change: SceneChange): void {
    const nameOf = (key: object) => Object.values(key).join();
    switch (change.kind) {
      case "create":
        this.#put(this.#tiles, nameOf(change.tile.key), new TileNode(change.tile, this.#materials));
        break;
      case "remove":
        this.#put(this.#tiles, nameOf(change.key));
        break;
      case "morph":
        this.#tiles.get(nameOf(change.key))?.morph(change.morph);
        break;
      case "create_chunk":
        this.#put(
          this.#chunks,
          nameOf(change.chunk.key),
          new ChunkNode(change.chunk, change.textures, this.#materials),
        );
        break;
      case "remove_chunk":
        this.#put(this.#chunks, nameOf(change.key));
    }
  }

  #put<Node extends TileNode | ChunkNode>(
    nodes: Map<string, Node>,
    name: string,
    node?: Node,
  ): void {
    nodes.get(name)?.removeFromParent().release();
    nodes.delete(name);
    if (!node) return;
    nodes.set(name, node);
    this.add(node);
  }
}
