// The picture: a camera that flies, a sky, and a guide line for the tools.

import { createRenderer, type Terrain } from "berm/three";
import * as THREE from "three";

const haze = new THREE.Color("#c4d6e6");
const zenith = new THREE.Color("#4a86cf");

const keyDirections: Record<string, [right: number, up: number, back: number] | undefined> = {
  KeyW: [0, 0, -1],
  KeyS: [0, 0, 1],
  KeyA: [-1, 0, 0],
  KeyD: [1, 0, 0],
  KeyQ: [0, -1, 0],
  KeyE: [0, 1, 0],
};

/** The least height of the eye above the ground, in metres. */
const eyeHeight = 2;

function skyDome(): THREE.Mesh {
  const geometry = new THREE.SphereGeometry(500, 24, 64);
  const { position } = geometry.attributes;
  const colours = Array.from({ length: position.count }, (_, vertex) =>
    zenith
      .clone()
      .lerp(haze, Math.exp((-5 * Math.max(position.getY(vertex), 0)) / 500))
      .toArray(),
  );
  geometry.setAttribute("color", new THREE.Float32BufferAttribute(colours.flat(), 3));
  const settings = {
    vertexColors: true,
    side: THREE.BackSide,
    depthWrite: false,
    fog: false,
    toneMapped: false,
  };
  return Object.assign(new THREE.Mesh(geometry, new THREE.MeshBasicMaterial(settings)), {
    renderOrder: -1,
  });
}

export class View {
  readonly camera = new THREE.PerspectiveCamera(55, 1, 1, 60e3);
  /** Under the camera, as last heard. */
  groundHeight: number | null = null;

  readonly #renderer: THREE.WebGLRenderer;
  readonly #scene = new THREE.Scene();
  readonly #sky = skyDome();
  readonly #guide = new THREE.Line(
    new THREE.BufferGeometry(),
    new THREE.LineBasicMaterial({ depthTest: false, fog: false, toneMapped: false }),
  );
  readonly #keys = new Set<string>();
  readonly #drawnFrom = new THREE.Matrix4();
  #isStale = true;

  constructor(canvas: HTMLCanvasElement) {
    this.#renderer = createRenderer({ canvas });
    this.#scene.fog = new THREE.FogExp2(haze, 4.5e-5);
    this.#scene.add(
      this.#sky,
      Object.assign(this.#guide, { renderOrder: 1, frustumCulled: false }),
    );
    this.camera.rotation.order = "YXZ";
    new ResizeObserver(() => {
      this.#renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
      this.#renderer.setSize(canvas.clientWidth, canvas.clientHeight, false);
      this.camera.aspect = canvas.clientWidth / canvas.clientHeight;
      this.#isStale = true;
    }).observe(canvas);
    canvas.addEventListener("webglcontextrestored", () => (this.#isStale = true));
    addEventListener(
      "keydown",
      ({ code, ctrlKey, metaKey }) => ctrlKey || metaKey || this.#keys.add(code),
    );
    addEventListener("keyup", ({ code }) => this.#keys.delete(code));
    addEventListener("blur", () => {
      this.#keys.clear();
    });
  }

  show(terrain: Terrain): void {
    terrain.onChange = () => (this.#isStale = true);
    this.#scene.add(terrain);
    this.groundHeight = null;
  }

  /** It shows through trees and hills. */
  showGuide(points: THREE.Vector3[]): void {
    if (points.length === 0 && !this.#guide.visible) return;
    this.#guide.geometry.dispose();
    this.#guide.geometry = new THREE.BufferGeometry().setFromPoints(points);
    this.#guide.visible = points.length > 0;
    this.#isStale = true;
  }

  rayThrough({ clientX, clientY }: MouseEvent): THREE.Ray {
    const caster = new THREE.Raycaster();
    caster.setFromCamera(
      new THREE.Vector2((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight),
      this.camera,
    );
    return caster.ray;
  }

  /** The picture follows a drag of so many pixels. */
  turn(across: number, down: number): void {
    const angle = THREE.MathUtils.degToRad(this.camera.fov) / innerHeight;
    this.camera.rotation.y += across * angle;
    this.camera.rotation.x = THREE.MathUtils.clamp(
      this.camera.rotation.x + down * angle,
      -1.55,
      1.55,
    );
  }

  /** Goes faster the higher it is. */
  advance(direction: THREE.Vector3, seconds: number): void {
    this.camera.position.addScaledVector(
      direction,
      seconds * (20 + Math.min(this.#altitude(), 3000)),
    );
  }

  /** It draws only if something has changed. */
  frame(terrain: Terrain, seconds: number): void {
    const { camera } = this;
    const haste = this.#keys.has("ShiftLeft") || this.#keys.has("ShiftRight") ? 4 : 1;
    for (const key of this.#keys) {
      const [right, up, back] = keyDirections[key] ?? [0, 0, 0];
      const direction = new THREE.Vector3(right, 0, back).applyQuaternion(camera.quaternion);
      this.advance(direction.setY(direction.y + up), seconds * haste);
    }
    camera.position.y = Math.max(camera.position.y, (this.groundHeight ?? -Infinity) + eyeHeight);
    camera.updateMatrixWorld();
    terrain.update(camera, this.#renderer);
    if (!this.#isStale && camera.matrixWorld.equals(this.#drawnFrom)) return;

    // The depth buffer is the finer the further off the near plane is.
    camera.near = THREE.MathUtils.clamp(this.#altitude() / 30, 0.5, 50);
    camera.updateProjectionMatrix();
    this.#sky.position.copy(camera.position);
    this.#renderer.render(this.#scene, camera);
    this.#drawnFrom.copy(camera.matrixWorld);
    this.#isStale = false;
  }

  #altitude(): number {
    return this.groundHeight === null
      ? 30
      : Math.max(0, this.camera.position.y - this.groundHeight);
  }
}
