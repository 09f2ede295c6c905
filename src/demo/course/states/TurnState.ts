import type { Runner } from '../runner/Runner.js';
import { WALK_PUSH } from '../runner/tuning.js';
import { leaveGround, MoveState, type Moves } from './MoveState.js';

/** Turning round out of a brake, on the spot. The `flip` event on the clip's first frame changes his facing. */
export class TurnState extends MoveState {
  update(runner: Runner, _seconds: number, moves: Moves): void {
    const airborne = leaveGround(runner);
    if (airborne) moves.change(airborne);
  }

  fixedUpdate(runner: Runner, seconds: number): void {
    runner.move(0, seconds);
  }

  override clipEnded(runner: Runner, moves: Moves): void {
    moves.change(runner.ahead > WALK_PUSH ? 'Run' : 'Idle');
  }
}
