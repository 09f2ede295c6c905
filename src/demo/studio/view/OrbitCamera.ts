import { Box3, MathUtils, PerspectiveCamera, Vector3 } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import type { SceneContext } from '../../shell/SceneContext.js';

const FIELD_DEGREES = 36;
const HOME = new Vector3().setFromSphericalCoords(1, 1.36, 0.5);
/** Room left round the body, for a raised sword or a lunge. */
const MARGIN = 1.36;
const KEY_RADIANS = 0.15;
const KEY_ZOOM = 0.9;

const KEYS: Record<string, (controls: OrbitControls) => void> = {
  ArrowLeft: (controls) => controls.rotateLeft(KEY_RADIANS),
  ArrowRight: (controls) => controls.rotateLeft(-KEY_RADIANS),
  ArrowUp: (controls) => controls.rotateUp(KEY_RADIANS),
  ArrowDown: (controls) => controls.rotateUp(-KEY_RADIANS),
  '+': (controls) => controls.dollyIn(KEY_ZOOM),
  '=': (controls) => controls.dollyIn(KEY_ZOOM),
  '-': (controls) => controls.dollyOut(KEY_ZOOM),
};

/** A camera that goes round the body, and keeps it in the middle of the part of the page that is free. */
export class OrbitCamera {
  readonly camera = new PerspectiveCamera(FIELD_DEGREES, 1, 0.05, 400);
  private readonly controls: OrbitControls;
  private readonly bounds = new Box3();
  /** How far the camera has gone after a body that travels. */
  private readonly followOffset = new Vector3();
  private readonly move = new Vector3();
  private fitDistance = 1;
  private aspect = 1;

  /** `viewport` is the element through which the body is seen. */
  constructor(
    private readonly viewport: HTMLElement,
    { shell, signal }: SceneContext,
  ) {
    this.camera.position.copy(HOME);
    this.controls = new OrbitControls(this.camera, viewport);
    this.controls.maxPolarAngle = Math.PI / 2;
    this.controls.cursorStyle = 'grab';
    this.controls.enableDamping = !shell.flags.manual && !shell.reducedMotion;
    this.controls.dampingFactor = 0.2;
    this.controls.addEventListener('change', () => shell.redraw());
    signal.addEventListener('abort', () => this.controls.dispose());
  }

  /** Returns whether the key is one that moves the camera. */
  press(key: string): boolean {
    KEYS[key]?.(this.controls);
    return key in KEYS;
  }

  /** Fits a body of these bounds, keeping the angle and the zoom. */
  frame(bounds = this.bounds): void {
    const { controls, camera } = this;
    const { min, max } = this.bounds.copy(bounds);
    const width = Math.max(max.x - min.x, max.z - min.z) * 0.8;
    const span = Math.max(max.y, width / this.aspect) * MARGIN;
    const distance = span / (2 * Math.tan(MathUtils.degToRad(FIELD_DEGREES / 2))) + width / 3;
    camera.position.sub(controls.target).multiplyScalar(distance / this.fitDistance);
    camera.position.add(controls.target.set(0, max.y * 0.52, 0).add(this.followOffset));
    this.fitDistance = distance;
    Object.assign(controls, { minDistance: distance / 5, maxDistance: distance * 4 });
    Object.assign(camera, { near: distance / 50, far: Math.max(400, distance * 8) });
    camera.updateProjectionMatrix();
    controls.update();
  }

  reset(): void {
    this.camera.position.copy(this.controls.target).addScaledVector(HOME, this.fitDistance);
    this.frame();
  }

  /** `displacement` is how far the body is from where it stands at rest. The camera lets it go a little way. */
  follow(displacement: Vector3, seconds: number): void {
    const slack = this.bounds.max.y * 0.2;
    const { move } = this;
    move
      .copy(displacement)
      .setLength(Math.max(0, displacement.length() - slack))
      .sub(this.followOffset);
    // A frame with no time in it is a repaint, which must show the end of the move.
    move.multiplyScalar(seconds > 0 ? 1 - Math.exp(-8 * seconds) : 1);
    if (!Number.isFinite(move.length())) return;
    for (const point of [this.followOffset, this.controls.target, this.camera.position]) point.add(move);
    this.controls.update();
  }

  /** The canvas is wider than the viewport, since the panels lie over it. */
  resize(width: number, height: number): void {
    const { offsetLeft, offsetTop, clientWidth, clientHeight } = this.viewport;
    if (clientWidth === 0 || clientHeight === 0) return;
    this.aspect = clientWidth / clientHeight;
    this.camera.setViewOffset(clientWidth, clientHeight, -offsetLeft, -offsetTop, width, height);
    this.frame();
  }
}
