import { PerspectiveCamera, Raycaster, Vector2, Vector3 } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import type { SceneContext } from '../shell/SceneContext.js';
import type { Knight } from './Knight.js';

/** A press that moves further than this, in CSS pixels, is a drag. */
const CLICK_SLOP = 6;
export const CHEST_HEIGHT = 0.9;

const point = new Vector3();

/** The camera. It trails the chosen knight, and can be turned, zoomed and pointed at another. */
export class FollowCamera {
  readonly camera = createCamera();
  private readonly controls: OrbitControls;
  private dragging = false;

  constructor(context: SceneContext, onClick: (ray: Raycaster) => void) {
    const { shell } = context;
    const { canvas } = shell;
    this.controls = new OrbitControls(this.camera);
    Object.assign(this.controls, { enablePan: false, minDistance: 4, maxDistance: 220, maxPolarAngle: 1.42 });
    this.controls.target.y = CHEST_HEIGHT;
    this.controls.addEventListener('change', () => this.dragging && shell.redraw());
    this.controls.addEventListener('start', () => (this.dragging = true));
    this.controls.addEventListener('end', () => (this.dragging = false));

    const pressed = new Vector2();
    const click = ({ offsetX, offsetY }: MouseEvent): void => {
      if (Math.hypot(offsetX - pressed.x, offsetY - pressed.y) > CLICK_SLOP) return;
      const caster = new Raycaster();
      const onScreen = new Vector2(
        (2 * offsetX) / canvas.clientWidth - 1,
        1 - (2 * offsetY) / canvas.clientHeight,
      );
      caster.setFromCamera(onScreen, this.camera);
      onClick(caster);
    };
    context.whileShown((signal) => {
      this.controls.connect(canvas);
      signal.addEventListener('abort', () => this.controls.disconnect());
      canvas.addEventListener('pointerdown', (event) => pressed.set(event.offsetX, event.offsetY), {
        signal,
      });
      canvas.addEventListener('click', click, { signal });
    });
  }

  get target(): Vector3 {
    return this.controls.target;
  }

  follow({ x, z }: Knight, seconds: number): void {
    const shift = point
      .set(x, CHEST_HEIGHT, z)
      .sub(this.target)
      .multiplyScalar(1 - Math.exp(-1.2 * seconds));
    this.target.add(shift);
    this.camera.position.add(shift).sub(this.target).clampLength(4, 220).add(this.target);
    this.camera.lookAt(this.target);
  }
}

export function createCamera(): PerspectiveCamera {
  const camera = new PerspectiveCamera(42, 1, 0.5, 900);
  camera.position.set(0, 7.5, 17);
  return camera;
}

/** Steps back from a target, or in, as the field grows or shrinks by this factor. */
export function zoomWithField(camera: PerspectiveCamera, target: Vector3, factor: number): void {
  camera.position
    .sub(target)
    .multiplyScalar(factor ** 0.75)
    .add(target);
}

/** The knight whose chest is nearest to the ray, within a metre. It forgives a finger that just misses. */
export function knightNear({ ray }: Raycaster, knights: readonly Knight[]): Knight | undefined {
  const miss = ({ x, z }: Knight): number => ray.distanceToPoint(point.set(x, CHEST_HEIGHT, z));
  return knights.filter((knight) => miss(knight) < 1).sort((a, b) => miss(a) - miss(b))[0];
}
