import { Vector3 } from 'three';
import { Animator, defineController } from 'three-animator';
import type { Character } from 'three-animator/character';

const STEPS = 60;
export const SWING_POINTS = STEPS + 1;
const SWING = defineController({
  layers: [{ name: 'Base', states: { Attack: { clip: 'Attack', loop: false } } }],
});

export interface Swing {
  /** Where the striking hand is at even steps through the attack, both ends included. */
  readonly path: readonly Vector3[];
  /** Its speed at each of those, as a share of its fastest. */
  readonly speeds: readonly number[];
}

export function traceSwing(character: Character): Swing {
  const body = character.instantiate();
  const animator = new Animator(body.root, body.clips, SWING, body);
  const path = Array.from({ length: SWING_POINTS }, (_, step) => {
    animator.play('Base.Attack', step / STEPS);
    animator.update(0);
    return body.hand.getWorldPosition(new Vector3());
  });
  body.dispose();
  const strides = path.map((_, step) => {
    const [before, after] = [Math.max(step - 1, 0), Math.min(step + 1, STEPS)];
    return path[before].distanceTo(path[after]) / (after - before);
  });
  const longest = Math.max(...strides) || 1;
  return { path, speeds: strides.map((stride) => stride / longest) };
}
