import { parseController, type Controller } from 'three-animator';
import { heroController } from '../hero/heroController.js';
import type { DemoCharacter } from '../shell/DemoCharacter.js';

/**
 * Two refinements that cost too much at 5,000. A damped parameter makes 120 instants a second while it moves, so
 * `Knight` eases his own. A mask in model space samples the hips a second time.
 */
const LEFT_OUT = ['damp', 'space'];

/** The hero's controller, as a crowd can afford it. */
export function knightController(character: DemoCharacter): Controller {
  const keep = (key: string, value: unknown): unknown => (LEFT_OUT.includes(key) ? undefined : value);
  return parseController(JSON.stringify(heroController(character), keep));
}
