import type { Runner } from '../runner/Runner.js';
import { MoveState } from './MoveState.js';

/** Past the finish. Only a restart ends it. */
export class CheerState extends MoveState {
  update(runner: Runner): void {
    runner.intent = { stick: 0 };
  }

  fixedUpdate(runner: Runner, seconds: number): void {
    runner.steer(seconds);
    runner.drop(seconds);
  }
}
