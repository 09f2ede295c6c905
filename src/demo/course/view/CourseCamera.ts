import { MathUtils, PerspectiveCamera, Vector3 } from 'three';
import type { Runner } from '../runner/Runner.js';

const FIELD_OF_VIEW = 32;
/** Radians that it looks down. */
const PITCH = 0.2;
/** The least that the picture shows of the running line, in metres from his feet. */
const MIN_VIEW = { behind: 2.1, ahead: 6.7, below: 2.4, above: 4.6 };
/** He may rise this many metres above the followed height before it rises too, so a jump does not bob it. */
const HEADROOM = 1.7;
/** Metres that it looks ahead of him where the screen is wide enough. */
const LEAD = 2.4;
/** From `approach` metres before a gap, the picture takes in its far side and `landing` metres more. */
const GAP = { approach: 4.5, landing: 2.2 };

/** Side-on, leading the way he faces. It moves in fixed steps, so pass it to `context.smooth`. */
export class CourseCamera extends PerspectiveCamera {
  /** The point on the floor that it follows. */
  private readonly followed = new Vector3();
  private floor = 0;
  /** His facing, from -1 to 1, eased. */
  private side = 1;
  private ahead = MIN_VIEW.ahead;
  private coveredShare = 0;

  constructor(private readonly runner: Runner) {
    super(FIELD_OF_VIEW, 1, 1, 300);
    this.rotation.x = -PITCH;
  }

  /** Call when the aspect changes. `coveredShare` is the part of the height that panels hide, at the top. */
  fit(coveredShare: number): void {
    this.coveredShare = Math.min(coveredShare, 0.5);
    this.place();
  }

  /** With `Infinity` it cuts there at once. */
  follow(seconds: number): void {
    const { x, y, facing, grounded } = this.runner;
    this.floor = grounded ? y : MathUtils.clamp(this.floor, y - HEADROOM, Math.max(y, -0.5));
    this.side = MathUtils.damp(this.side, facing, 1.6, seconds);
    this.ahead = MathUtils.damp(this.ahead, this.neededAhead(), 2.5, seconds);
    this.followed.x = MathUtils.damp(this.followed.x, x, 8, seconds);
    this.followed.y = MathUtils.damp(this.followed.y, this.floor, 6, seconds);
    this.place();
  }

  private neededAhead(): number {
    const { x, facing, track } = this.runner;
    const gap = track.nextGap(x, facing);
    if (!gap || (gap.near - x) * facing > GAP.approach) return MIN_VIEW.ahead;
    return Math.max(MIN_VIEW.ahead, Math.abs(gap.far - x) + GAP.landing);
  }

  /** Backs off until the least view fits below the panels. Height to spare is shared above and below. */
  private place(): void {
    const { behind, below, above } = MIN_VIEW;
    const height = Math.max((below + above) / (1 - this.coveredShare), (behind + this.ahead) / this.aspect);
    const lead = Math.max(LEAD, this.ahead - (height * this.aspect) / 2);
    const rise = (above - below + height * this.coveredShare) / 2;
    const distance = height / 2 / Math.tan(MathUtils.degToRad(FIELD_OF_VIEW / 2));
    this.position
      .set(this.side * lead, rise + distance * Math.sin(PITCH), distance * Math.cos(PITCH))
      .add(this.followed);
  }
}
