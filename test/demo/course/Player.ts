import { clone } from 'three/addons/utils/SkeletonUtils.js';
import type { ModelSource } from '../../../models/source/ModelSource.js';
import type { RaceEvent } from '../../../src/demo/course/runner/RaceEvent.js';
import { COURSE, type Layout } from '../../../src/demo/course/runner/layout.js';
import { Race, type RunnerModel } from '../../../src/demo/course/race/Race.js';
import type { Intent } from '../../../src/demo/course/runner/Runner.js';
import { Puppet } from '../../models/Puppet.js';

export const STEP = 1 / 60;

/** One of our own models, as a maker of fresh models. */
export async function modelMaker(character: ModelSource) {
  const { gltf } = await Puppet.load(character);
  return () => ({
    root: clone(gltf.scene),
    clips: gltf.animations,
    clipMap: character.clipNames,
    boneMap: character.boneNames,
    walkSpeed: 1,
    runSpeed: 3,
  });
}

/** Plays a race step by step, and notes what it goes through. */
export class Player {
  readonly race: Race;
  readonly events: RaceEvent[] = [];
  onStep = () => {};
  private readonly entered: string[] = [];

  constructor(model: RunnerModel, layout: Layout = COURSE) {
    this.race = new Race(layout, model, (event) => this.events.push(event));
    this.race.step({ stick: 0 }, STEP);
    this.race.animator.observe((message) => {
      if (message.type === 'transition') this.entered.push(message.to.replace('Base.', ''));
    });
  }

  get runner() {
    return this.race.runner;
  }

  /** Holds the stick for a time, and returns the animator states entered. A press lasts one step. */
  hold(stick: number, seconds: number, buttons: Partial<Intent> = {}) {
    for (let step = 0; step < Math.round(seconds / STEP); step++) {
      this.race.step(step === 0 ? { stick, ...buttons } : { stick, jumpHeld: buttons.jumpHeld }, STEP);
      this.onStep();
    }
    return this.entered.splice(0);
  }

  /** Holds the stick and the jump button until something is true. */
  until(stick: number, done: () => boolean) {
    for (let step = 0; !done(); step++) {
      if (step > 600) throw new Error(`Stuck at ${this.runner.x}, ${this.runner.y}.`);
      this.hold(stick, STEP, { jumpHeld: true });
    }
  }

  count(type: RaceEvent['type']) {
    return this.events.filter((event) => event.type === type).length;
  }
}
