export { createRenderer } from "./renderer.js";
export { Terrain } from "./terrain.js";
