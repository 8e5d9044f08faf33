import { address, check, lentBytes, lentTexts } from "./calls.js";
import { byteArray, onlyKeys } from "./checks.js";
import { BermError } from "./errors.js";
import type { JsonEdit } from "./generated/edits.js";
import * as layout from "./generated/layouts.js";
import type { GroundClass, PlacedBlock, PostWindow, Vec2 } from "./generated/values.js";
import { c, view, type Scratch } from "./memory.js";

/** Sets a window's posts. With an `extension`, it is that one's, and may have cover. */
export interface SetPosts {
  op: "set_posts";
  window: PostWindow;
  heightsMm?: Int32Array;
  /** Four layers and then their four weights, for each post. */
  paint?: Uint8Array;
  classes?: GroundClass[];
  extension?: string;
  coverMm?: Int32Array;
}

/** Adds a heightmap to the ground under a brush. */
export interface StampHeights {
  op: "stamp_heights";
  at: Vec2;
  radius: number;
  hardness?: number;
  heightsMm: Int32Array;
  columns: number;
  rows: number;
}

/** Each block's type is an index into `types`. */
export interface PlaceBlocks {
  op: "place_blocks";
  types: string[];
  blocks: PlacedBlock[];
}

/** Adds a sheet of tiles for blocks. */
export interface AddAtlas {
  op: "atlas";
  name: string;
  rgba: Uint8Array | Uint8ClampedArray;
  width: number;
  height: number;
  tileSize?: number;
  pitch?: number;
  margin?: number;
}

/** Gives RGBA images of one size to a paint layer, a ground class or a structure's material. */
export interface SetTextures {
  op: "set_textures";
  material: string;
  width: number;
  height: number;
  albedo?: Uint8Array | Uint8ClampedArray;
  normal?: Uint8Array | Uint8ClampedArray;
  roughness?: Uint8Array | Uint8ClampedArray;
  /** The metres from one repeat to the next. */
  scale?: number;
}

export type Edit = JsonEdit | SetPosts | StampHeights | PlaceBlocks | AddAtlas | SetTextures;

/** One edit or several, the text of an edit file, or what `encodeEdits` gave. */
export type Edits = Edit | readonly Edit[] | string | Uint8Array;

export interface ApplySettings {
  /** Names the undo step. */
  label?: string;
  author?: string;
  /** Whether actors on unfit ground are hidden, rather than reported. */
  hideActors?: boolean;
}

/** JSON.stringify would refuse a bigint, and turn NaN into null, which means something else. */
export function jsonOf(value: unknown, key = "the value"): string {
  if (typeof value === "bigint") return value.toString();
  if (typeof value === "number" && !Number.isFinite(value)) {
    throw new BermError(`${key} is ${value}; it must be a finite number`);
  }
  if (typeof value !== "object" || value === null) return JSON.stringify(value ?? null);
  if (Array.isArray(value) || ArrayBuffer.isView(value)) {
    return `[${Array.from(value as unknown[], (item) => jsonOf(item, key)).join()}]`;
  }
  const members = Object.entries(value)
    .filter(([, member]) => member !== undefined)
    .map(([name, member]) => `${JSON.stringify(name)}:${jsonOf(member, `"${name}"`)}`);
  return `{${members.join()}}`;
}

/** The library reads as many values as the edit's sizes say, so there must be as many. */
export function exactly(
  s: Scratch,
  values: (ArrayBufferView & ArrayLike<number>) | undefined,
  type: new (length: number) => ArrayBufferView,
  length: number,
  name: string,
): number {
  if (values === undefined) return 0;
  if (values instanceof type && values.length === length) return s.bytes(values);
  throw new BermError(`"${name}" must be a ${type.name} of ${length} values`);
}

const arrayOps = ["set_posts", "stamp_heights", "place_blocks", "atlas", "set_textures"];

function add(s: Scratch, list: number, edit: Edit): number {
  switch (edit.op) {
    case "set_posts": {
      onlyKeys(edit, ["op", "window", "heightsMm", "paint", "classes", "extension", "coverMm"]);
      const posts = edit.window.width * edit.window.height;
      const classes = edit.classes?.map((name) => layout.groundClassNames.indexOf(name));
      const arrays = {
        window: edit.window,
        heightsMm: exactly(s, edit.heightsMm, Int32Array, posts, "heightsMm"),
        paint: exactly(s, edit.paint, Uint8Array, 8 * posts, "paint"),
        classes: exactly(s, classes && Uint8Array.from(classes), Uint8Array, posts, "classes"),
        extension: s.optionalText(edit.extension, "extension"),
        coverMm: exactly(s, edit.coverMm, Int32Array, posts, "coverMm"),
      };
      return c._berm_edits_add_arrays(list, s.value(layout.arrays, arrays));
    }
    case "stamp_heights": {
      const { op: _, ...stamp } = edit;
      const heightsMm = exactly(
        s,
        edit.heightsMm,
        Int32Array,
        edit.columns * edit.rows,
        "heightsMm",
      );
      return c._berm_edits_add_stamp(list, s.value(layout.stamp, { ...stamp, heightsMm }));
    }
    case "place_blocks": {
      const types = s.bytes(Uint32Array.from(edit.types, (type) => s.text(type)));
      const blocks = s.values(layout.placedBlock, edit.blocks);
      return c._berm_edits_add_blocks(list, types, edit.types.length, blocks, edit.blocks.length);
    }
    case "atlas": {
      const { op: _, ...atlas } = edit;
      const pixels = byteArray(edit.rgba, "rgba");
      const rgba = exactly(s, pixels, Uint8Array, 4 * edit.width * edit.height, "rgba");
      const name = s.text(edit.name);
      return c._berm_edits_add_atlas(list, s.value(layout.atlas, { ...atlas, name, rgba }));
    }
    case "set_textures": {
      const { op: _, ...textures } = edit;
      const [albedo, normal, roughness] = (["albedo", "normal", "roughness"] as const).map(
        (name) => {
          const pixels = edit[name] && byteArray(edit[name], name);
          return exactly(s, pixels, Uint8Array, 4 * edit.width * edit.height, name);
        },
      );
      const material = s.text(edit.material);
      return c._berm_edits_add_textures(
        list,
        s.value(layout.textures, { ...textures, material, albedo, normal, roughness }),
      );
    }
    default:
      return c._berm_edits_add_json(list, s.text(jsonOf(edit)));
  }
}

function fill(s: Scratch, list: number, edits: Edits): void {
  if (edits instanceof Uint8Array) {
    check(c._berm_edits_add_encoded(list, s.bytes(edits), edits.length, 0));
    return;
  }
  const all = [edits].flat() as (Edit | undefined)[];
  if (all.some((edit) => arrayOps.includes(edit?.op ?? ""))) {
    for (const edit of all as Edit[]) check(add(s, list, edit));
  } else {
    // As one text, so that a message says which of them is wrong.
    check(c._berm_edits_add_json(list, s.text(typeof edits === "string" ? edits : jsonOf(edits))));
  }
}

/** Lends the edits to a call, as a berm_edits. */
export function withEdits(s: Scratch, edits: Edits, call: (list: number) => number): number {
  const out = s.room(4);
  check(c._berm_edits_create(out));
  const list = address.read(view(), out);
  try {
    fill(s, list, edits);
    return call(list);
  } finally {
    c._berm_edits_destroy(list);
  }
}

export function applySettings(s: Scratch, settings: ApplySettings): number {
  const label = s.optionalText(settings.label, "label");
  const author = s.optionalText(settings.author, "author");
  return s.value(layout.applySettings, { ...settings, label, author });
}

/** Any edits as bytes, to send to a server. They read no file there. */
export function encodeEdits(edits: Edits): Uint8Array<ArrayBuffer> {
  return lentBytes((take, s) => withEdits(s, edits, (list) => c._berm_edits_encode(list, take, 0)));
}

/** For a server to look at before it applies them. An edit that holds arrays is null. */
export function listEdits(edits: Edits): (JsonEdit | null)[] {
  const texts = lentTexts((take, s) =>
    withEdits(s, edits, (list) => c._berm_edits_list(list, take, 0)),
  );
  return texts.map((json) => (json ? (JSON.parse(json) as JsonEdit) : null));
}
