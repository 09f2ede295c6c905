import type { Runner } from '../runner/Runner.js';
import { WALK_SPEED } from '../runner/tuning.js';
import { leaveGround, MoveState, type Moves } from './MoveState.js';

/** Walking, starting clip included. He turns round at once, with no Brake or Turn. */
export class WalkState extends MoveState {
  update(runner: Runner, _seconds: number, moves: Moves): void {
    runner.faceTheStick();
    const next = leaveGround(runner) ?? runner.pace;
    if (next !== 'Walk') moves.change(next);
  }

  fixedUpdate(runner: Runner, seconds: number): void {
    runner.stride(WALK_SPEED, seconds);
  }
}
