import { ACESFilmicToneMapping, WebGLRenderer, type WebGLRendererParameters } from "three";

import { BermError } from "../errors.js";

/** A renderer that suits Berm's colours. Any other WebGLRenderer will do as well. */
export function createRenderer(parameters: WebGLRendererParameters = {}): WebGLRenderer {
  let renderer: WebGLRenderer;
  try {
    renderer = new WebGLRenderer({ antialias: true, ...parameters });
  } catch {
    throw new BermError(
      "this browser has no WebGL 2, which Berm needs to draw; " +
        "turn on hardware acceleration in its settings, or try another browser",
      "unavailable",
    );
  }
  renderer.toneMapping = ACESFilmicToneMapping;
  renderer.toneMappingExposure = 0.75;
  return renderer;
}
