export { withProgress } from "./calls.js";
export { encodeEdits, listEdits } from "./edits.js";
export type {
  AddAtlas,
  ApplySettings,
  Edit,
  Edits,
  PlaceBlocks,
  SetPosts,
  SetTextures,
  StampHeights,
} from "./edits.js";
export { BermError } from "./errors.js";
export type * from "./generated/edits.js";
export * as shaders from "./generated/shaders.js";
export { Changed, Meet } from "./generated/values.js";
export type * from "./generated/values.js";
export { albedoOf, structureMaterials } from "./look.js";
export type { InstanceLook, Look } from "./look.js";
export { init } from "./memory.js";
export { Prediction, Repair } from "./multiplayer.js";
export { Snapshot } from "./snapshot.js";
export type { Points, Ray } from "./snapshot.js";
export { Streamer } from "./streamer.js";
export type { BlockTexture, SceneChange, SceneUpdate } from "./streamer.js";
export { startWorker } from "./worker/client.js";
export type { BermWorker, Remote } from "./worker/client.js";
export { noData, World } from "./world.js";
export type { Bytes, BytesSettings, HostSettings, SampleSettings, WorldSettings } from "./world.js";
