import type { Runner } from '../runner/Runner.js';
import { leaveGround, MoveState, type Moves } from './MoveState.js';

/** How much of the landing shows before the stick may cut it short. He keeps his speed meanwhile. */
const SQUASH_SECONDS = 0.06;

/** Landing from a jump or a fall. */
export class LandState extends MoveState {
  enter(runner: Runner): void {
    runner.emit({ type: 'land', at: runner.position });
  }

  update(runner: Runner, _seconds: number, moves: Moves): void {
    runner.faceTheStick();
    const airborne = leaveGround(runner);
    if (airborne) moves.change(airborne);
    else if (runner.pace !== 'Idle' && moves.timeInState > SQUASH_SECONDS) moves.change(runner.pace);
  }

  fixedUpdate(runner: Runner, seconds: number): void {
    runner.steer(seconds);
  }

  override clipEnded(_runner: Runner, moves: Moves): void {
    moves.change('Idle');
  }
}
