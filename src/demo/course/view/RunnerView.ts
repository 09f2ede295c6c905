import { MathUtils } from 'three';
import { createBlobShadow } from '../../shell/blobShadow.js';
import type { CharacterInstance, DemoCharacter } from '../../shell/DemoCharacter.js';
import type { Environment } from '../../shell/Environment.js';
import type { SceneContext } from '../../shell/SceneContext.js';
import type { Race } from '../race/Race.js';

/** Radians from facing the camera. A little short of side-on shows his face. */
const SIDE_ON = 1.36;
/** The share of what is left to turn that he turns in a second. */
const TURN_RATE = 16;
/** The stretch of the Turn clip in which both feet are off the ground. */
const PIVOT = { from: 0.05, to: 0.8 };

/** Shows the runner. His facing flips in an instant, and the body swings round after it, past the camera. */
export class RunnerView {
  private readonly blob = createBlobShadow(0.62);
  private heading = SIDE_ON;
  private headingBeforeTurn = SIDE_ON;
  private undoSmoothing: (() => void)[] = [];

  constructor(
    private body: CharacterInstance,
    private readonly race: Race,
    private readonly context: SceneContext,
    private readonly environment: Environment,
  ) {
    environment.world.add(this.blob);
    environment.add(body.root);
    body.attach?.(race.animator);
    this.cut();
  }

  /** While drawing, it lies between two steps. */
  get position() {
    return this.body.root.position;
  }

  /** Changes character in mid-stride. If that fails, he stays as he is. */
  setCharacter(character: DemoCharacter): void {
    const body = character.instantiate();
    body.attach?.(this.race.animator);
    try {
      this.race.setModel({ ...character, root: body.root });
    } catch (error) {
      body.dispose();
      throw error;
    }
    this.body.dispose();
    this.body = body;
    this.environment.add(body.root);
    this.cut();
  }

  /** Puts him where he is, with no glide from where he was. */
  cut(): void {
    for (const undo of this.undoSmoothing) undo();
    this.undoSmoothing = [this.body.root, this.blob].map((object) => this.context.smooth(object));
    this.follow(0);
  }

  /** Call after each step. */
  follow(seconds: number): void {
    const { runner, track } = this.race;
    this.swingRound(seconds);
    this.body.root.position.set(runner.x, runner.y, 0);
    this.body.root.rotation.set(0, this.heading, 0);

    const floor = track.floorUnder(runner);
    this.blob.visible = floor > -Infinity;
    if (!this.blob.visible) return;
    this.blob.position.set(runner.x, floor, 0);
    this.blob.scale.setScalar(1 / (1 + (runner.y - floor) * 0.25));
    this.blob.material.opacity = this.context.shell.quality.shadows ? 0.2 : 0.45;
  }

  dispose(): void {
    this.body.dispose();
  }

  private swingRound(seconds: number): void {
    const { runner, moves, animator } = this.race;
    const goal = moves.current === 'Cheer' ? 0 : runner.facing * SIDE_ON;
    if (moves.current === 'Turn') {
      const turned = MathUtils.smoothstep(animator.state().normalizedTime, PIVOT.from, PIVOT.to);
      this.heading = MathUtils.lerp(this.headingBeforeTurn, goal, turned);
    } else {
      this.heading = this.headingBeforeTurn = MathUtils.damp(this.heading, goal, TURN_RATE, seconds);
    }
  }
}
