import * as THREE from "three";

import type { InstanceBatch, Tile, TileImages, TileMorph } from "../generated/values.js";
import { structureMaterials } from "../look.js";
import type { Materials } from "./materials.js";
import { dataTexture, geometryOf, place, type Values } from "./meshes.js";

/** A model has the first detail whose height in pixels it reaches, or is left out. */
const leastPixels = [200, 60, 16, 0.9];

/** Draws the nth part of whichever detail of a type's model is shown. */
interface Stand {
  mesh: THREE.InstancedMesh;
  values: Values;
  type: number;
  nth: number;
  scale: number;
}

/** One tile: its ground, and all that stands on it. */
export class TileNode extends THREE.Group {
  readonly #owned: { dispose: () => void }[] = [];
  readonly #ground: Record<string, unknown> = { inside: 0, edges: [0, 0, 0, 0] };
  readonly #stands: Stand[] = [];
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
    for (const mesh of tile.structures) {
      const values = { kind: structureMaterials.indexOf(mesh.material ?? "concrete") };
      this.add(
        place(
          new THREE.Mesh(this.#own(geometryOf(mesh)), materials.structure),
          mesh.origin,
          values,
        ),
      );
    }
    if (tile.water) {
      const { flow, positions, origin } = tile.water;
      const flows = new THREE.BufferAttribute(
        flow.length > 0 ? flow : new Float32Array(positions.length),
        3,
      );
      const geometry = this.#own(geometryOf(tile.water)).setAttribute("flow", flows);
      this.add(place(new THREE.Mesh(geometry, materials.water), origin));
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
    for (const { mesh, values, type, nth, scale } of this.#stands) {
      const height = look.instances.at(type)?.height ?? 0;
      const detail = leastPixels.findIndex((least) => height * scale > least * pixel);
      const part = detail >= 0 ? models.parts[type][detail].at(nth) : undefined;
      mesh.visible = part !== undefined;
      if (!part || part.geometry === mesh.geometry) continue;
      Object.assign(mesh, { geometry: part.geometry, material: part.material });
      Object.assign(values, part.values);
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
      earthworks: image(images.earthworks, 65, 65, { format: THREE.RGFormat, ...smooth }),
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
    const { look, models } = this.#materials;
    const matrices = new Float32Array(16 * ranks.length);
    const bounds = new THREE.Box3();
    const point = new THREE.Vector3();
    let scale = 0;
    for (let i = 0; i < ranks.length; ++i) {
      for (let cell = 0; cell < 12; ++cell)
        matrices[16 * i + 4 * (cell % 4) + (cell >> 2)] = transforms[12 * i + cell];
      matrices[16 * i + 15] = 1;
      bounds.expandByPoint(point.fromArray(matrices, 16 * i + 12));
      scale = Math.max(scale, point.fromArray(matrices, 16 * i + 8).length());
    }
    const boundingSphere = bounds.getBoundingSphere(new THREE.Sphere());
    // What stays of thinned foliage is wider.
    const thins = Number(look.instances[type].isFoliage);
    boundingSphere.radius += models.reaches[type] * scale * (1 + 7 * thins);
    const shared = {
      boundingSphere,
      count: ranks.length,
      instanceMatrix: new THREE.InstancedBufferAttribute(matrices, 16),
      instanceColor: new THREE.InstancedBufferAttribute(ranks, 1),
    };
    const parts = Math.max(...models.parts[type].map((detail) => detail.length));
    for (let nth = 0; nth < parts; ++nth) {
      const mesh = this.#own(
        Object.assign(new THREE.InstancedMesh(undefined, this.#materials.instance, 0), shared, {
          visible: false,
        }),
      );
      const values = { tile_share: share, thins };
      this.add(place(mesh, origin, values));
      this.#stands.push({ mesh, values, type, nth, scale });
    }
  }
}
