import type { ParameterValue } from '../controller/definition.js';
import type { Parameter } from '../controller/tables.js';
import { Audience } from './Audience.js';
import type { Body } from './Body.js';
import type { ParameterMessage } from './messages.js';
import type { Playback } from './Playback.js';

/** Where one animator's parts meet: its playback, who listens to it, and the body that shows it. */
export class Stage {
  readonly audience = new Audience();
  body: Body | null = null;
  /** Shown in place of the live playback. */
  preview: Playback | null = null;
  /** Least seconds between poses; Infinity for none at all. */
  poseInterval = 0;
  /** Whether the body lags behind the playback. */
  poseIsStale = true;
  disposed = false;

  constructor(public playback: Playback) {}

  /** Poses the body, if it lags and posing is on. */
  pose(): void {
    if (this.poseIsStale && this.poseInterval < Infinity) this.poseNow();
  }

  poseNow(): void {
    this.poseIsStale = false;
    if (!this.body) return;
    const shown = this.preview ?? this.playback;
    shown.weigh();
    this.body.pose(shown);
  }

  setParameter(parameter: Parameter, value: ParameterValue, cause: ParameterMessage['cause']): void {
    const { playback, audience } = this;
    if (!playback.parameters.set(parameter, value)) return;
    playback.inputChanged = this.poseIsStale = true;
    if (!audience.observed) return;
    audience.tell({ type: 'parameter', name: parameter.name, value, time: playback.time, cause });
  }
}
