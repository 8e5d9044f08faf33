import * as THREE from "three";

import type { InstanceBatch, Tile, TileImages, TileMorph } from "../generated/values.js";
import { dataTexture, geometryOf, place, type Materials } from "./materials.js";

/** A model has the first detail whose height in pixels it reaches, or is left out. */
const leastPixels = [200, 60, 16, 0.9];

/** No built-in model reaches further from its origin than this many times its height. */
const modelReach = 4;

/** One tile: its ground, and all that stands on it. */
export class TileNode extends THREE.Group {
  readonly #owned: { dispose: () => void }[] = [];
  readonly #ground: Record<string, unknown> = { inside: 0, edges: [0, 0, 0, 0] };
  readonly #stands: { mesh: THREE.InstancedMesh; type: number; scale: number }[] = [];
  readonly #box: THREE.Box3;
  readonly #materials: Materials;

  constructor(tile: Tile, materials: Materials) {
    super();
    this.matrixAutoUpdate = false;
    this.#materials = materials;
    const { min, max } = tile.area;
    this.#box = new THREE.Box3(
      new THREE.Vector3(...min, tile.low),
      new THREE.Vector3(...max, tile.high),
    );
    if (tile.images) this.#addGround(tile.images);
    for (const batch of tile.batches) this.#addStand(batch, tile.instanceShare);
    const { structures } = materials.look;
    for (const mesh of tile.structures) {
      const name = mesh.material ?? "concrete";
      const values = { albedo: structures[name], kind: Object.keys(structures).indexOf(name) };
      this.add(
        place(
          new THREE.Mesh(this.#own(geometryOf(mesh)), materials.structure),
          mesh.origin,
          values,
        ),
      );
    }
    if (tile.water) {
      this.add(
        place(
          new THREE.Mesh(this.#own(geometryOf(tile.water)), materials.water),
          tile.water.origin,
        ),
      );
    }
  }

  morph({ inside, edges }: TileMorph): void {
    Object.assign(this.#ground, { inside, edges });
  }

  /** Gives its instances the models that suit an eye, in Berm's axes. */
  chooseDetail(eye: THREE.Vector3, pixelAngle: number): void {
    if (this.#stands.length === 0) return;
    const pixel = this.#box.distanceToPoint(eye) * pixelAngle;
    const { models, look } = this.#materials;
    for (const { mesh, type, scale } of this.#stands) {
      const detail = leastPixels.findIndex(
        (least) => look.instances[type].height * scale >= least * pixel,
      );
      mesh.visible = detail >= 0;
      if (mesh.visible) mesh.geometry = models[type][detail];
    }
  }

  release(): void {
    for (const each of this.#owned) each.dispose();
  }

  #own<T extends { dispose: () => void }>(resource: T): T {
    this.#owned.push(resource);
    return resource;
  }

  #addGround(images: TileImages): void {
    const { blank, blankLayers, grid, ground, groundWithHoles } = this.#materials;
    const red = { format: THREE.RedFormat };
    const smooth = { magFilter: THREE.LinearFilter, minFilter: THREE.LinearFilter };
    const image = (
      data: Uint8Array | Float32Array,
      width: number,
      height: number,
      settings: THREE.TextureParameters = red,
    ) =>
      data.length === 0
        ? blank
        : this.#own(dataTexture(new THREE.DataTexture(data, width, height), settings));
    const layers = images.layers.length;
    Object.assign(this.#ground, {
      spacing: images.spacing,
      heights: image(images.heights, 65, 65, { ...red, type: THREE.FloatType }),
      normals: image(images.normals, 65, 65, { format: THREE.RGFormat, ...smooth }),
      classes: image(images.classes, 66, 66),
      holes: image(images.holes, 64, 64),
      layers: image(images.layers, layers, 1),
      paint:
        layers === 0
          ? blankLayers
          : this.#own(
              dataTexture(new THREE.DataArrayTexture(images.paint, 65, 65, layers), {
                ...red,
                ...smooth,
              }),
            ),
    });
    const mesh = new THREE.Mesh(grid, images.holes.length > 0 ? groundWithHoles : ground);
    // The grid has no positions, so three.js culls by this.
    const boundingSphere = this.#box.getBoundingSphere(new THREE.Sphere());
    boundingSphere.center.sub(new THREE.Vector3(...images.origin));
    this.add(place(Object.assign(mesh, { boundingSphere }), images.origin, this.#ground));
  }

  #addStand({ type, origin, transforms, ranks }: InstanceBatch, share: number): void {
    const { instance, look, models } = this.#materials;
    const mesh = this.#own(new THREE.InstancedMesh(models[type][3], instance, ranks.length));
    const matrices = mesh.instanceMatrix.array;
    const bounds = new THREE.Box3();
    const point = new THREE.Vector3();
    let scale = 0;
    for (let i = 0; i < ranks.length; ++i) {
      for (let cell = 0; cell < 12; ++cell)
        matrices[16 * i + 4 * (cell % 4) + (cell >> 2)] = transforms[12 * i + cell];
      bounds.expandByPoint(point.fromArray(matrices, 16 * i + 12));
      scale = Math.max(scale, point.fromArray(matrices, 16 * i + 8).length());
    }
    const { height, isFoliage, isLeafy } = look.instances[type];
    mesh.instanceColor = new THREE.InstancedBufferAttribute(ranks, 1);
    mesh.boundingSphere = bounds.getBoundingSphere(new THREE.Sphere());
    mesh.boundingSphere.radius += modelReach * height * scale;
    this.add(
      place(mesh, origin, { tile_share: share, thins: Number(isFoliage), leafy: Number(isLeafy) }),
    );
    this.#stands.push({ mesh, type, scale });
  }
}
