import type { Object3D } from 'three';
import { Controls } from '../input/Controls.js';
import type { ControlScheme } from '../input/scheme.js';
import type { Keyboard } from '../input/Keyboard.js';
import type { DemoCharacter } from './DemoCharacter.js';
import type { DemoScene, Subject } from './DemoScene.js';
import { disposeTree } from './disposeTree.js';
import { byId, element } from '../../common/dom/element.js';
import { FixedClock } from './FixedClock.js';
import type { CreateScene } from './routes.js';
import type { Shell } from './Shell.js';
import { Smoother } from './Smoother.js';
import type { SceneContext } from './SceneContext.js';

const DEFAULT_STEP_SECONDS = 1 / 60;

/** One stay in a scene: it steps it, draws it, and clears up after it. */
export class SceneHost implements SceneContext {
  readonly hud = element('div', { className: 'hud' });
  scene: DemoScene | null = null;
  private readonly leaving = new AbortController();
  readonly signal = this.leaving.signal;
  private readonly inputs: Controls<string>[] = [];
  private readonly smoothers = new Set<Smoother>();
  private clock: FixedClock | null = null;

  constructor(
    readonly shell: Shell,
    private readonly keyboard: Keyboard,
    readonly inspect: (subject: Subject) => void,
  ) {
    byId('notices').before(this.hud);
  }

  get character(): DemoCharacter {
    return this.shell.character!;
  }

  controls<Action extends string>(scheme: ControlScheme<Action>): Controls<Action> {
    const { keyboard, hud, signal } = this;
    const controls = new Controls(scheme, { keyboard, hud, signal, canvas: this.shell.canvas });
    this.inputs.push(controls);
    return controls;
  }

  smooth(object: Object3D): () => void {
    const smoother = new Smoother(object);
    this.smoothers.add(smoother);
    return () => this.smoothers.delete(smoother);
  }

  async open(createScene: CreateScene): Promise<void> {
    const firstCharacter = this.character;
    const scene = await createScene(this);
    this.scene = scene;
    if (this.signal.aborted) return this.close();
    if (this.character !== firstCharacter) scene.setCharacter(this.character);
    const { stepSeconds = DEFAULT_STEP_SECONDS } = scene;
    if (stepSeconds !== 'frame') this.clock = new FixedClock(stepSeconds);
  }

  simulate(seconds: number): void {
    const { scene, clock } = this;
    if (!scene) return;
    for (const input of this.inputs) input.poll();
    // Manual time can come in long stretches, which no scene should take in one step.
    const steps = clock
      ? clock.advance(seconds)
      : Math.ceil(seconds / (this.shell.flags.manual ? 1 / 30 : 1));
    for (let left = steps; left > 0; left--) {
      if (left === 1) for (const smoother of this.smoothers) smoother.remember();
      scene.simulate(clock ? clock.stepSeconds : seconds / steps);
      this.forgetPresses();
    }
  }

  forgetPresses(): void {
    for (const input of this.inputs) input.forgetPresses();
  }

  /** With `exact`, it shows the last step as it stands. */
  draw(seconds: number, exact: boolean): void {
    const { scene } = this;
    if (!scene) return;
    const alpha = exact || !this.clock ? 1 : this.clock.alpha;
    for (const smoother of this.smoothers) smoother.blend(alpha);
    scene.draw?.(alpha, seconds);
    this.shell.renderer.render(scene.world, scene.camera);
    for (const smoother of this.smoothers) smoother.restore();
  }

  resize(width: number, height: number): void {
    const { scene } = this;
    if (!scene) return;
    scene.camera.aspect = width / height;
    scene.resize?.(width, height);
    scene.camera.updateProjectionMatrix();
  }

  close(): void {
    this.leaving.abort();
    this.hud.remove();
    if (!this.scene) return;
    disposeTree(this.scene.world);
    this.scene.dispose?.();
    this.scene = null;
  }
}
