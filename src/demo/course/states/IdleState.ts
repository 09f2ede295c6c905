import type { Runner } from '../runner/Runner.js';
import { leaveGround, MoveState, type Moves } from './MoveState.js';

/** Standing. After a walk, the animator plays the stopping clip first. */
export class IdleState extends MoveState {
  update(runner: Runner, _seconds: number, moves: Moves): void {
    runner.faceTheStick();
    const next = leaveGround(runner) ?? runner.pace;
    if (next !== 'Idle') moves.change(next);
  }

  fixedUpdate(runner: Runner, seconds: number): void {
    runner.move(0, seconds);
  }
}
