import { MathUtils, PerspectiveCamera, Vector3 } from 'three';
import type { Runner } from '../runner/Runner.js';

const FIELD_OF_VIEW = 32;
/** The least that the picture shows at the running line, in metres. */
const VIEW = { width: 8.6, height: 7.6 };
/** Radians that it looks down. */
const PITCH = 0.2;
/** Metres above his floor that it looks at. */
const EYE_LEVEL = 1.55;
/** He may rise this many metres above the followed height before it rises too, so a jump does not bob it. */
const HEADROOM = 1.9;
/** Metres that it looks ahead of him. */
const LEAD = 2.4;

/** Side-on, leading the way he faces. It moves in fixed steps, so have the stage smooth it. */
export class CourseCamera extends PerspectiveCamera {
  private readonly target = new Vector3();
  private lead = 0;
  private floor = 0;
  private distance = 0;

  constructor(private readonly runner: Runner) {
    super(FIELD_OF_VIEW, 1, 1, 300);
    this.rotation.x = -PITCH;
  }

  /** Backs off until the least view fits. Call when the aspect changes. */
  fit(): void {
    const height = Math.max(VIEW.height, VIEW.width / this.aspect);
    this.distance = height / 2 / Math.tan(MathUtils.degToRad(FIELD_OF_VIEW / 2));
    this.place();
  }

  /** With `Infinity` it cuts there at once. */
  follow(seconds: number): void {
    const { x, y, facing, grounded } = this.runner;
    this.floor = grounded ? y : MathUtils.clamp(this.floor, y - HEADROOM, Math.max(y, -0.5));
    this.lead = MathUtils.damp(this.lead, facing * LEAD, 1.6, seconds);
    this.target.x = MathUtils.damp(this.target.x, x + this.lead, 8, seconds);
    this.target.y = MathUtils.damp(this.target.y, this.floor + EYE_LEVEL, 5, seconds);
    this.place();
  }

  private place(): void {
    this.position.set(0, Math.sin(PITCH), Math.cos(PITCH)).multiplyScalar(this.distance).add(this.target);
  }
}
