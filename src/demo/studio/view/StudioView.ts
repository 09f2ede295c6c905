import { Box3, MathUtils, Vector3 } from 'three';
import type { PlayerCharacter, PlayerInstance } from '../../cast/PlayerCharacter.js';
import { createBlobShadow } from '../../shell/blobShadow.js';
import { Particles } from '../../shell/effects/Particles.js';
import { SPARKS } from '../../shell/effects/sprays.js';
import { ViewClock } from '../../shell/effects/ViewClock.js';
import { Environment } from '../../shell/Environment.js';
import type { SceneContext } from '../../shell/SceneContext.js';
import type { Studio } from '../Studio.js';
import { OrbitCamera } from './OrbitCamera.js';
import { SkeletonView } from './SkeletonView.js';
import { SwingArc } from './SwingArc.js';
import { Yard } from './Yard.js';

/** All that the studio draws in 3D. */
export class StudioView {
  readonly environment: Environment;
  readonly orbit: OrbitCamera;
  readonly skeleton = new SkeletonView();
  readonly arc = new SwingArc();
  private readonly yard = new Yard();
  private readonly blob = createBlobShadow(0.62);
  private readonly clock = new ViewClock();
  private readonly sparks = new Particles(this.clock);
  /** Where the skeleton's middle is at rest. */
  private readonly restCentre = new Vector3();
  private readonly displacement = new Vector3();
  private shown: { character: PlayerCharacter; body: PlayerInstance } | null = null;

  constructor(
    private readonly studio: Studio,
    viewport: HTMLElement,
    private readonly context: SceneContext,
  ) {
    this.environment = new Environment(context, { shadowReach: 5 });
    this.orbit = new OrbitCamera(viewport, context);
    this.environment.world.add(this.yard, this.blob, this.skeleton, this.arc, this.sparks.mesh);
    const { preview } = studio;
    preview.animator.on('hit', () => {
      if (!preview.playing || context.shell.reducedMotion) return;
      this.sparks.emit({ ...SPARKS, size: 0.035 }, preview.body.hand.getWorldPosition(new Vector3()));
    });
    this.followStudio();
  }

  /** Shows whichever body now plays. Calling it when that is the same one is harmless. */
  followStudio(): void {
    const { body, character } = this.studio.active;
    if (body === this.shown?.body) return;
    if (character !== this.shown?.character) this.frame(character);
    this.shown?.body.root.removeFromParent();
    this.shown = { body, character };
    this.skeleton.setCharacter(body.root, character);
    this.environment.add(body.root);
  }

  /** Shows a scale and a facing that are being dragged, before they are chosen. */
  previewTransform({ scale, facing }: { scale?: number; facing?: number }): void {
    const { body, character } = this.studio.active;
    if (scale !== undefined) body.root.scale.setScalar(scale / character.scale);
    if (facing !== undefined) body.root.rotation.y = MathUtils.degToRad(facing - character.facing);
  }

  step(seconds: number): void {
    this.clock.step(seconds);
  }

  draw(seconds: number): void {
    const { blob, displacement } = this;
    const { body, character } = this.studio.active;
    body.root.updateMatrixWorld();
    this.skeleton.follow();
    displacement.copy(this.restCentre).applyMatrix4(body.root.matrixWorld).negate().add(this.skeleton.centre);
    blob.position.copy(displacement).setY(0);
    blob.scale.setScalar(character.scale * body.root.scale.x).setY(1);
    blob.material.opacity = this.context.shell.quality.shadows ? 0.18 : 0.45;
    this.environment.follow(blob.position);
    this.orbit.follow(displacement.setY(Math.max(0, displacement.y)), seconds);
    this.sparks.draw(this.clock.now);
    if (!this.context.shell.reducedMotion) this.yard.props.animate(this.clock.now);
  }

  /** Measures a body at rest, since the one that plays is in mid-clip and may be anywhere. */
  private frame(character: PlayerCharacter): void {
    const atRest = character.instantiate();
    this.orbit.frame(new Box3().setFromObject(atRest.root).union(minFramedBox(character.scale)));
    this.skeleton.setCharacter(atRest.root, character);
    this.skeleton.follow();
    this.restCentre.copy(this.skeleton.centre);
    atRest.dispose();
  }
}

/** The least that is framed, so that a small character is seen to be small. */
function minFramedBox(scale: number): Box3 {
  return new Box3(new Vector3(), new Vector3(0, 1.6 * Math.min(1, Math.sqrt(scale)), 0));
}
