import type { OverlayDefinition } from '../../controller/compileOverlay.js';
import type { Ease, ParameterValue } from '../../controller/definition.js';
import type { PlayedClip } from '../layers/PlayedClip.js';
import type { ClipMap } from '../motion/ClipSet.js';
import type { EventMode } from '../timing/Clock.js';

export const SNAPSHOT_VERSION = 2;

/** All of an animator's state as JSON data. Its contents are the library's own. */
export interface Snapshot {
  readonly version: number;
}

// States, parameters and clips go by name, so that a snapshot still fits after its controller is tuned. A field that
// may be left out is left out while it has its default. Any other change to these shapes is a new version.

export interface SnapshotData extends Snapshot {
  readonly time: number;
  readonly timeRemainder: number;
  readonly timeScale: number;
  readonly inputChanged: boolean;
  readonly random?: { readonly seed: number; readonly count: number };
  /** While a damped float is moving. */
  readonly secondsToTick?: number;
  /** What `setClips` has changed. */
  readonly clipMap?: ClipMap;
  readonly parameters: readonly ParameterData[];
  readonly layers: readonly LayerData[];
  readonly fadeOrigins?: readonly FadeOriginData[];
}

export interface ParameterData {
  readonly name: string;
  /** For a damped float, the value at the last tick. */
  readonly value: ParameterValue;
  readonly expiresIn?: number;
  readonly damper?: { readonly start: number; readonly target: number; readonly elapsed: number };
}

export interface RampData {
  readonly from: number;
  readonly to: number;
  readonly duration: number;
  readonly elapsed: number;
  readonly ease: Ease;
}

export interface LayerData {
  readonly name: string;
  readonly overlay?: OverlayDefinition;
  readonly started: boolean;
  readonly passing: boolean;
  readonly weight: number;
  readonly weightFade?: RampData;
  readonly muted?: boolean;
  readonly muteFade?: RampData;
  readonly fade?: FadeData;
  /** `index` is the place among the current playhead's windows, which tells two of one name apart. */
  readonly openWindows: readonly { readonly name: string; readonly index: number }[];
  readonly playheads: readonly PlayheadData[];
}

export interface FadeData {
  readonly from: string;
  readonly cycleSeconds: number;
  readonly interruptible: boolean;
  /** The place in the definition of the transition that says what else can cut in. */
  readonly rules?: number;
  readonly index: number | null;
  readonly ramp: RampData;
}

export interface PlayheadData {
  readonly state: string;
  /** `given` tells whether `playClip` had the clip itself, and not its name. */
  readonly played?: Omit<PlayedClip, 'given'> & { readonly given: boolean };
  readonly startWeight: number;
  readonly clocks: readonly ClockData[];
  /** By the motion's leaves. */
  readonly nodes?: readonly NodeData[];
  readonly latched?: { readonly [parameter: string]: number };
}

export interface ClockData {
  readonly phase: number;
  readonly loopCount: number;
  readonly cycle: number;
  readonly phaseShift: number;
  readonly maxPhase: number;
  readonly lastFiredPhase: number;
  readonly backwards: boolean;
  readonly fresh: boolean;
  readonly eventMode: EventMode;
}

export interface NodeData {
  readonly choice: number;
  readonly mirrored: boolean;
  readonly outgoing: readonly OutgoingData[];
}

export interface OutgoingData {
  readonly choice: number;
  /** The character's names for its clip and its reference. */
  readonly clip: string | null;
  readonly reference: string | null;
  readonly mirrored: boolean;
  readonly loops: boolean;
  readonly position: number;
  readonly fade: RampData;
}

/** Each list follows the order of the snapshot's layers, or of all their clips. Null is one that came later. */
export interface FadeOriginData {
  readonly layers: readonly ({ readonly weight: number; readonly outside: number } | null)[];
  readonly clips: readonly ({
    readonly weight: number;
    readonly cycle: number;
    readonly time: number;
  } | null)[];
}
