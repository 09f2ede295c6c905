import type { Runner } from '../runner/Runner.js';
import { RUN_PUSH, WALK_PUSH } from '../runner/tuning.js';
import { leaveGround, MoveState, type Moves } from './MoveState.js';

/** Pulling up from a run, on the spot. */
export class BrakeState extends MoveState {
  enter(runner: Runner): void {
    runner.emit({ type: 'skid', at: runner.position });
  }

  update(runner: Runner, _seconds: number, moves: Moves): void {
    const airborne = leaveGround(runner);
    if (airborne) moves.change(airborne);
    else if (runner.ahead < -WALK_PUSH) moves.change('Turn');
    else if (runner.ahead > RUN_PUSH) moves.change('Run');
  }

  fixedUpdate(runner: Runner, seconds: number): void {
    runner.move(0, seconds);
  }

  override clipEnded(_runner: Runner, moves: Moves): void {
    moves.change('Idle');
  }
}
