import { MathUtils, PerspectiveCamera, Vector3 } from 'three';

const { clamp, damp, degToRad, lerp, smootherstep } = MathUtils;

const FIELD_OF_VIEW = 40;
const SWOOP_SECONDS = 0.85;
/** The fewest metres of ground that play shows from side to side, however narrow the screen. */
const MIN_WIDTH_METRES = 8.6;

/** Follows the hero from above in play, and stands before him for the title and the result. */
export class GameCamera extends PerspectiveCamera {
  /** The factor on its distance in play. */
  pullBack = 1;
  /** On a phone held sideways it comes nearer, or the hero would be tiny. */
  isShort = false;
  private closeness = 1;
  private shaking = 0;
  private readonly followed = new Vector3();
  private readonly target = new Vector3();

  constructor() {
    super(FIELD_OF_VIEW, 1, 1, 220);
  }

  /** 1 in the close-up and 0 in play, eased. */
  get close(): number {
    return smootherstep(this.closeness, 0, 1);
  }

  /** Jumps to the close-up, as when the venue changes. */
  cutTo(hero: Vector3): void {
    this.closeness = 1;
    this.followed.copy(hero);
  }

  /** In metres. */
  shake(strength: number): void {
    this.shaking = Math.max(this.shaking, strength);
  }

  /** When `calm`, it cuts instead of swooping, and neither drifts nor shakes. */
  track(hero: Vector3, closeUp: boolean, calm: boolean, now: number, seconds: number): void {
    this.closeness = clamp(this.closeness + (closeUp ? 1 : -1) * (calm ? 1 : seconds / SWOOP_SECONDS), 0, 1);
    this.shaking = calm ? 0 : this.shaking * Math.exp(-11 * seconds);
    this.followed.x = damp(this.followed.x, hero.x, 6, seconds);
    this.followed.y = damp(this.followed.y, hero.y, 6, seconds);
    this.followed.z = damp(this.followed.z, hero.z, 6, seconds);

    const mix = (inPlay: number, inCloseUp: number) => lerp(inPlay, inCloseUp, this.close);
    // A tall screen looks down more steeply, and follows fully sideways but less in depth.
    const tall = 1 - MathUtils.smoothstep(this.aspect, 0.6, 1.3);
    const widthAtOneMetre = 2 * Math.tan(degToRad(FIELD_OF_VIEW / 2)) * this.aspect;
    const distance = mix(
      Math.max(this.isShort ? 11.2 : 12.6, MIN_WIDTH_METRES / widthAtOneMetre) * this.pullBack,
      this.aspect < 1 ? 8.8 : 5.2,
    );
    const pitch = degToRad(mix(lerp(37, 44, tall), 3));
    const yaw = mix(0, -0.17 + (calm ? 0 : 0.09 * Math.sin(now * 0.35)));

    this.target.set(
      this.followed.x * mix(lerp(0.66, 0.88, tall), 1),
      mix(0.2 + this.followed.y * 0.4, 1.15 + this.followed.y),
      mix(this.depthInPlay(tall), this.followed.z),
    );
    this.target.x += this.shaking * Math.sin(now * 71);
    this.target.y += this.shaking * Math.cos(now * 53);
    this.position.setFromSphericalCoords(distance, Math.PI / 2 - pitch, yaw).add(this.target);
    this.lookAt(this.target);
    // The close-up leaves room for the menu: beside the hero, or on a tall screen below him.
    const [left, up] = this.aspect < 1 ? [0.06 * this.aspect, 0.04] : [-0.15 * this.aspect, -0.075];
    this.setViewOffset(this.aspect, 1, mix(0, left), mix(0, up), this.aspect, 1);
    this.updateMatrixWorld();
  }

  /** The z that it looks at. */
  private depthInPlay(tall: number): number {
    const { z } = this.followed;
    // On a short screen he must stay low, or the scoreboard and the pop-ups would cover him.
    if (this.isShort) return 0.85 * z - 1.1;
    // It follows less towards the near fence, beyond which there is little to see.
    return lerp(0.3 + 0.66 * z - 0.02 * z ** 2, 0.6 * z, tall);
  }
}
