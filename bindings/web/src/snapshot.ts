import {
  address,
  check,
  lent,
  lentTexts,
  listed,
  many,
  one,
  packed,
  run,
  truth,
  withScratch,
} from "./calls.js";
import {
  indexIn,
  listOf,
  onlyKeys,
  real,
  wholeBigUint64,
  wholeInt32,
  wholeUint8,
  wholeUint16,
} from "./checks.js";
import { applySettings, withEdits, type ApplySettings, type Edits } from "./edits.js";
import { BermError } from "./errors.js";
import type * as edits from "./generated/edits.js";
import * as layout from "./generated/layouts.js";
import { Meet } from "./generated/values.js";
import type * as v from "./generated/values.js";
import { Handle } from "./handle.js";
import { arrayAt, c, textAt, view, type Scratch } from "./memory.js";

export interface Ray {
  origin: v.Vec3;
  /** Of any length. By default straight down. */
  direction?: v.Vec3;
  /** By default 100 km. */
  maxDistance?: number;
}

/** Points in plan: a list, or x and y after each other. */
export type Points = readonly v.Vec2[] | Float64Array;

function lendRays(s: Scratch, rays: readonly Ray[]): [number, number] {
  const whole = listOf(rays, "rays").map((ray) => {
    onlyKeys(ray, ["origin", "direction", "maxDistance"]);
    const { origin, direction = [0, 0, -1], maxDistance = 100e3 } = ray;
    return { origin, direction, maxDistance };
  });
  return [s.values(layout.ray, whole), rays.length];
}

function countOf(points: Points): number {
  return points instanceof Float64Array ? points.length >> 1 : listOf(points, "points").length;
}

function lendPoints(s: Scratch, points: Points): [number, number] {
  const at = points instanceof Float64Array ? s.bytes(points) : s.values(layout.vec2, points);
  return [at, countOf(points)];
}

function unlessMissed<T extends { hit: boolean }>(hit: T): T | null {
  return hit.hit ? hit : null;
}

export function snapshotPointer(snapshot: Snapshot): number {
  return Handle.pointerOf(snapshot, "Snapshot");
}

/** A world at one moment. It never changes, and may outlive its world. Metres; z is up. */
export class Snapshot extends Handle {
  /** @internal */
  static from(make: (out: number, s: Scratch) => number): Snapshot {
    return new Snapshot("Snapshot", one(address, make), c._berm_snapshot_destroy);
  }

  // What it holds

  info(): v.WorldInfo {
    return one(layout.info, (out) => c._berm_snapshot_info(this.pointer, out));
  }

  extent(): v.Extent {
    return one(layout.extent, (out) => c._berm_snapshot_extent(this.pointer, out));
  }

  /** What the indices of paint layers, instance types and the like stand for. */
  names(list: v.Names): string[] {
    const which = indexIn(layout.namesNames, list, "list");
    const text = { size: 4, read: (m: DataView, at: number) => textAt(address.read(m, at)) };
    return listed(text, (buffer, capacity, count) =>
      c._berm_snapshot_names(this.pointer, which, buffer, capacity, count),
    );
  }

  /** The edits that would define its types as they stand. */
  definitions(): (edits.InstanceType | edits.BlockAnimation | edits.BlockType)[] {
    const texts = lentTexts((take) => c._berm_snapshot_definitions(this.pointer, take, 0));
    return JSON.parse(`[${texts.join()}]`) as ReturnType<Snapshot["definitions"]>;
  }

  /** A river's water at a point; null where there is none. */
  flow(at: v.Vec2): v.Flow | null {
    const [flow] = lent(layout.flow, (take, s) =>
      c._berm_snapshot_flows(this.pointer, s.value(layout.vec2, at), 1, take, 0),
    );
    return flow.river === null ? null : flow;
  }

  lakes(): edits.Lake[] {
    const texts = lentTexts((take) => c._berm_snapshot_lakes(this.pointer, take, 0));
    return JSON.parse(`[${texts.join()}]`) as edits.Lake[];
  }

  /** As JSON, or null if there is none. */
  recipe(): string | null {
    return lentTexts((take) => c._berm_snapshot_recipe(this.pointer, take, 0)).at(0) ?? null;
  }

  // The ground

  /** Null where there is no data. */
  height(point: v.Vec2): number | null {
    const [height] = this.heights([point]);
    return Number.isNaN(height) ? null : height;
  }

  /** Far faster than one at a time. NaN where there is no data. */
  heights(points: Points): Float64Array {
    return withScratch((s) => {
      const out = s.room(8 * countOf(points));
      check(c._berm_snapshot_heights(this.pointer, ...lendPoints(s, points), out));
      return arrayAt(Float64Array, out, countOf(points));
    });
  }

  /** Heights, normals, slopes and materials. Null where there is no data. */
  samples(points: Points): (v.Sample | null)[] {
    return many(layout.sample, countOf(points), (out, s) =>
      c._berm_snapshot_samples(this.pointer, ...lendPoints(s, points), out),
    ).map((sample) => (sample.hasData ? sample : null));
  }

  context(point: v.Vec2): v.Context {
    return one(layout.context, (out, s) =>
      c._berm_snapshot_context(this.pointer, s.value(layout.vec2, point), out),
    );
  }

  /** Makes an area's tiles ahead of queries. */
  load(area: v.Area): void {
    run((s) => c._berm_snapshot_load(this.pointer, s.value(layout.area, area), 0));
  }

  /** In millimetres, or `noData`: from west to east, and then from south to north. */
  readHeights(window: v.PostWindow): Int32Array {
    return packed(Int32Array, this.#reader(c._berm_snapshot_read_heights, window));
  }

  /** Indices into `names("ground_classes")`. */
  readClasses(window: v.PostWindow): Uint8Array {
    return packed(Uint8Array, this.#reader(c._berm_snapshot_read_classes, window));
  }

  /** Four layers and then their four weights, for each post. */
  readPaint(window: v.PostWindow): Uint8Array {
    return packed(Uint8Array, this.#reader(c._berm_snapshot_read_paint, window), 8);
  }

  /** What shows at each post, by the indices of `names("ground_materials")`. */
  readMaterials(window: v.PostWindow): v.MaterialMix[] {
    return listed(layout.materialMix, this.#reader(c._berm_snapshot_read_materials, window));
  }

  readHoles(window: v.PostWindow): Uint8Array {
    return packed(Uint8Array, this.#reader(c._berm_snapshot_read_holes, window));
  }

  readCover(extension: string, window: v.PostWindow): Int32Array {
    return packed(Int32Array, (buffer, capacity, count, s) =>
      c._berm_snapshot_read_cover(
        this.pointer,
        s.text(extension),
        s.value(layout.window, window),
        buffer,
        capacity,
        count,
      ),
    );
  }

  #reader(read: typeof c._berm_snapshot_read_holes, window: v.PostWindow) {
    return (buffer: number, capacity: number, count: number, s: Scratch) =>
      read(this.pointer, s.value(layout.window, window), buffer, capacity, count);
  }

  mesh(tile: v.TileKey): v.Mesh {
    return lent(layout.mesh, (take, s) =>
      c._berm_snapshot_mesh(this.pointer, s.value(layout.tileKey, tile), take, 0),
    )[0];
  }

  // Rays

  /** Where a ray first meets the ground. */
  raycast(ray: Ray): v.Hit | null {
    return this.raycasts([ray])[0];
  }

  raycasts(rays: readonly Ray[]): (v.Hit | null)[] {
    return many(layout.hit, listOf(rays, "rays").length, (out, s) =>
      c._berm_snapshot_raycasts(this.pointer, ...lendRays(s, rays), out),
    ).map(unlessMissed);
  }

  /**
   * The same with no object for each ray, which is faster. A ray is seven numbers: its origin, its
   * direction and its greatest distance. One that misses gives Infinity.
   */
  rayDistances(rays: Float64Array): Float64Array {
    const count = rays.length / 7;
    if (!(rays instanceof Float64Array) || !Number.isInteger(count)) {
      throw new BermError('"rays" must be a Float64Array, with seven numbers for each ray');
    }
    return withScratch((s) => {
      const out = s.sized(layout.hit, count);
      check(c._berm_snapshot_raycasts(this.pointer, s.bytes(rays), count, out));
      const [memory, distances] = [view(), new Float64Array(count)];
      for (let i = 0; i < count; ++i) {
        const { hit, distance } = layout.hit.read(memory, out + i * layout.hit.size);
        distances[i] = hit ? distance : Infinity;
      }
      return distances;
    });
  }

  /** These meet structures and blocks too. The filter has bits of `Meet`. */
  raycastsScene(rays: readonly Ray[], filter: number = Meet.solids): (v.SceneHit | null)[] {
    return lent(layout.sceneHit, (take, s) =>
      c._berm_snapshot_raycasts_scene(
        this.pointer,
        ...lendRays(s, rays),
        wholeUint8(filter, "filter"),
        take,
        0,
      ),
    ).map(unlessMissed);
  }

  /** What wheels or feet stand on, on a deck or in a tunnel too. */
  floors(
    points: readonly v.Vec3[],
    filter: number = Meet.solids,
    stepUp = 0.5,
  ): (v.SceneHit | null)[] {
    return lent(layout.sceneHit, (take, s) =>
      c._berm_snapshot_floors(
        this.pointer,
        s.values(layout.vec3, points),
        points.length,
        wholeUint8(filter, "filter"),
        real(stepUp, "stepUp"),
        take,
        0,
      ),
    ).map(unlessMissed);
  }

  /** Whether the ground leaves the line between two points clear. */
  visible(from: v.Vec3, to: v.Vec3): boolean {
    return one(truth, (out, s) =>
      c._berm_snapshot_visible(
        this.pointer,
        s.value(layout.vec3, from),
        s.value(layout.vec3, to),
        out,
      ),
    );
  }

  // Roads, railways and plates

  /** From the bottom of the stack: all of them, or those that reach an area. */
  features(area?: v.Area): v.FeatureInfo[] {
    return lent(layout.featureInfo, (take, s) =>
      c._berm_snapshot_features_in(this.pointer, s.optional(layout.area, area), take, 0),
    );
  }

  /** The edit that would lay a feature as it stands. */
  feature(name: string): edits.Corridor | edits.Plate {
    const json = packed(Uint8Array, (buffer, capacity, count, s) =>
      c._berm_snapshot_feature_json(this.pointer, s.text(name), buffer, capacity, count),
    );
    return JSON.parse(new TextDecoder().decode(json.subarray(0, -1))) as
      edits.Corridor | edits.Plate;
  }

  /** Its cut and fill. */
  quantities(feature: string): v.Quantities {
    return one(layout.quantities, (out, s) =>
      c._berm_snapshot_quantities(this.pointer, s.text(feature), out),
    );
  }

  /** The same for each `step` metres. */
  intervals(corridor: string, step: number): v.Interval[] {
    return lent(layout.interval, (take, s) =>
      c._berm_snapshot_intervals(this.pointer, s.text(corridor), step, take, 0),
    );
  }

  walls(feature: string): v.Wall[] {
    return lent(layout.wall, (take, s) =>
      c._berm_snapshot_walls(this.pointer, s.text(feature), take, 0),
    );
  }

  /** Its long section, every `step` metres and at its end. */
  stations(corridor: string, step: number): v.Station[] {
    return listed(layout.station, (buffer, capacity, count, s) =>
      c._berm_snapshot_stations(this.pointer, s.text(corridor), step, buffer, capacity, count),
    );
  }

  tightestCurve(corridor: string): v.Curve {
    return one(layout.curve, (out, s) =>
      c._berm_snapshot_tightest_curve(this.pointer, s.text(corridor), out),
    );
  }

  /** Where vehicles stand: on the formation, or on a lane or track, counted from the left. */
  poses(corridor: string, stations: readonly number[], lane = -1): v.Pose[] {
    return this.#poses(c._berm_snapshot_poses, corridor, stations, lane);
  }

  /** The same, by distances from the line's start. */
  posesAtDistances(corridor: string, distances: readonly number[], lane = -1): v.Pose[] {
    return this.#poses(c._berm_snapshot_poses_at_distances, corridor, distances, lane);
  }

  #poses(
    ask: typeof c._berm_snapshot_poses,
    corridor: string,
    places: readonly number[],
    lane: number,
  ) {
    return many(layout.pose, listOf(places, "stations").length, (out, s) =>
      ask(
        this.pointer,
        s.text(corridor),
        wholeInt32(lane, "lane"),
        s.bytes(Float64Array.from(places, (place) => real(place, "station"))),
        places.length,
        out,
      ),
    );
  }

  /** The nearest place to each point: on that corridor, or on any. Null if there is none. */
  locate(points: Points, corridor?: string): (v.LinePoint | null)[] {
    return lent(layout.linePoint, (take, s) =>
      c._berm_snapshot_locate(
        this.pointer,
        s.optionalText(corridor),
        ...lendPoints(s, points),
        take,
        0,
      ),
    ).map((point) => (point.feature === null ? null : point));
  }

  /** One for each corridor within `reach` metres, the nearest first. */
  linesNear(point: v.Vec2, reach: number): v.LinePoint[] {
    return lent(layout.linePoint, (take, s) =>
      c._berm_snapshot_lines_near(this.pointer, s.value(layout.vec2, point), reach, take, 0),
    );
  }

  junctions(area?: v.Area): v.Junction[] {
    return lent(layout.junction, (take, s) =>
      c._berm_snapshot_junctions(this.pointer, s.optional(layout.area, area), take, 0),
    );
  }

  /** Where lines cannot be driven. */
  conflicts(area?: v.Area): v.Conflict[] {
    return lent(layout.conflict, (take, s) =>
      c._berm_snapshot_conflicts(this.pointer, s.optional(layout.area, area), take, 0),
    );
  }

  /** Track and road, walls, bridges and tunnels, cut to an area. */
  structures(area: v.Area): v.Mesh[] {
    return lent(layout.mesh, (take, s) =>
      c._berm_snapshot_structures(this.pointer, s.value(layout.area, area), take, 0),
    );
  }

  // Instances

  instance(id: bigint): v.Instance {
    return one(layout.instance, (out) =>
      c._berm_snapshot_instance(this.pointer, wholeBigUint64(id, "id"), out),
    );
  }

  /** All in an area, hidden or not. */
  instances(area: v.Area): v.Instance[] {
    return listed(layout.instance, (buffer, capacity, count, s) =>
      c._berm_snapshot_instances(this.pointer, s.value(layout.area, area), buffer, capacity, count),
    );
  }

  /** The built-in model of a type, from detail 0, which is the finest, to 3. */
  instanceModel(type: number, detail = 0): v.Mesh {
    return lent(layout.mesh, (take) =>
      c._berm_snapshot_instance_model(
        this.pointer,
        wholeInt32(type, "type"),
        wholeInt32(detail, "detail"),
        take,
        0,
      ),
    )[0];
  }

  /** The model that an edit gave to a type; null if it has a built-in one. */
  ownModel(type: number): v.Model | null {
    const models = lent(layout.model, (take) =>
      c._berm_snapshot_own_model(this.pointer, wholeInt32(type, "type"), take, 0),
    );
    return models.at(0) ?? null;
  }

  // Blocks

  block(at: v.BlockIndex): v.PlacedBlock {
    return one(layout.placedBlock, (out, s) =>
      c._berm_snapshot_block(this.pointer, s.value(layout.blockIndex, at), out),
    );
  }

  blockSummary(): v.BlockSummary {
    return one(layout.blockSummary, (out) => c._berm_snapshot_block_summary(this.pointer, out));
  }

  raycastBlocks(ray: Ray): v.BlockHit | null {
    return unlessMissed(
      one(layout.blockHit, (out, s) =>
        c._berm_snapshot_raycast_blocks(this.pointer, lendRays(s, [ray])[0], out),
      ),
    );
  }

  blockLook(type: number, phase = 0): v.BlockLook {
    return one(layout.blockLook, (out) =>
      c._berm_snapshot_block_look(
        this.pointer,
        wholeUint16(type, "type"),
        wholeBigUint64(phase, "phase"),
        out,
      ),
    );
  }

  /** A square of pixels, four bytes each. */
  blockTexture(atlas: number, tile: number): Uint8Array {
    return packed(Uint8Array, (buffer, capacity, count) =>
      c._berm_snapshot_block_texture(
        this.pointer,
        wholeUint16(atlas, "atlas"),
        wholeUint16(tile, "tile"),
        buffer,
        capacity,
        count,
      ),
    );
  }

  // Previews, and what differs from an earlier snapshot

  /** A preview: the world as `apply` would leave it, or the same refusal. */
  with(edits: Edits, settings: ApplySettings = {}): Snapshot {
    return Snapshot.from((out, s) =>
      withEdits(s, edits, (list) =>
        c._berm_snapshot_with(this.pointer, list, applySettings(s, settings), out),
      ),
    );
  }

  /** Of a preview, what `apply` would have answered. */
  applied(): v.Applied {
    return one(layout.applied, (out) => c._berm_snapshot_applied(this.pointer, out));
  }

  changesSince(earlier: Snapshot): v.Change[] {
    return lent(layout.change, (take) =>
      c._berm_snapshot_changes_since(this.pointer, snapshotPointer(earlier), take, 0),
    );
  }

  /** One that was removed has no `kind`. */
  changedFeatures(earlier: Snapshot): v.FeatureInfo[] {
    return lent(layout.featureInfo, (take) =>
      c._berm_snapshot_changed_features(this.pointer, snapshotPointer(earlier), take, 0),
    );
  }

  instanceChanges(earlier: Snapshot): v.InstanceChanges {
    return lent(layout.instanceChanges, (take) =>
      c._berm_snapshot_instance_changes(this.pointer, snapshotPointer(earlier), take, 0),
    )[0];
  }
}
