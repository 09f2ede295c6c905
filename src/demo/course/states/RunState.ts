import type { Runner } from '../runner/Runner.js';
import { RUN_SPEED, WALK_PUSH } from '../runner/tuning.js';
import { leaveGround, MoveState, type Moves } from './MoveState.js';

/** A stick that is let go passes through the walking range on its way back, and that must still brake. */
const EASE_OFF_SECONDS = 0.12;

/** Running, starting clip included. */
export class RunState extends MoveState {
  private easedOffSeconds = 0;

  enter(): void {
    this.easedOffSeconds = 0;
  }

  update(runner: Runner, seconds: number, moves: Moves): void {
    this.easedOffSeconds = runner.pace === 'Walk' ? this.easedOffSeconds + seconds : 0;
    const airborne = leaveGround(runner);
    if (airborne) moves.change(airborne);
    else if (runner.ahead <= WALK_PUSH) moves.change('Brake');
    else if (this.easedOffSeconds > EASE_OFF_SECONDS) moves.change('Walk');
  }

  fixedUpdate(runner: Runner, seconds: number): void {
    runner.stride(RUN_SPEED, seconds);
  }
}
