import type { Runner } from '../runner/Runner.js';
import { leap, MoveState, type Moves } from './MoveState.js';

/** On the way down. */
export class FallState extends MoveState {
  update(runner: Runner, _seconds: number, moves: Moves): void {
    runner.faceTheStick();
    const next = leap(runner) ?? (runner.grounded ? 'Land' : undefined);
    if (next) moves.change(next);
  }

  fixedUpdate(runner: Runner, seconds: number): void {
    runner.steer(seconds);
    runner.drop(seconds);
  }
}
