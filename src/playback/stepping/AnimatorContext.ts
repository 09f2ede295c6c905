import type { ParameterValue } from '../../controller/definition.js';
import type { Parameter } from '../../controller/tables.js';
import { Listeners } from '../events/Listeners.js';
import type { ParameterMessage } from '../events/messages.js';
import type { Playback } from '../layers/Playback.js';
import { CommandQueue } from './CommandQueue.js';
import { PoseScheduler } from './PoseScheduler.js';

/** What the parts of one animator share: its playback, who listens to it, the commands that wait, and its pose. */
export class AnimatorContext {
  readonly listeners = new Listeners();
  readonly commands = new CommandQueue(
    (error) => this.listeners.report(error),
    () => this.playback.coast.end(),
  );
  readonly poses = new PoseScheduler(this.listeners);
  disposed = false;

  /** `restore` and `setController` replace the playback, so no part keeps it. */
  constructor(public playback: Playback) {}

  /** Callbacks see the skeleton in the pose of their own instant. */
  poseForCallback(): void {
    this.poses.poseIfStale(this.playback);
  }

  setParameter(parameter: Parameter, value: ParameterValue, cause: ParameterMessage['cause']): void {
    const { playback, listeners } = this;
    const { time } = playback;
    if (!playback.parameters.set(parameter, value, time)) return;
    playback.inputChanged = true;
    if (listeners.observed) listeners.tell({ type: 'parameter', name: parameter.name, value, time, cause });
  }
}
