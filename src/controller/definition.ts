/** A controller as it is written, in code or in a file. `defineController` checks it. */
export interface ControllerDefinition {
  readonly version?: 1;
  readonly parameters?: { readonly [name: string]: ParameterDefinition };
  /** From the bottom up: each layer plays over those before it. */
  readonly layers: readonly LayerDefinition[];
  /** Events that belong to a clip, in whichever state plays it; in a blend, the heaviest child's. */
  readonly clipEvents?: { readonly [clip: string]: readonly EventDefinition[] };
}

export type ParameterDefinition =
  | { readonly type: 'float' | 'int'; readonly default?: number }
  | { readonly type: 'bool'; readonly default?: boolean }
  | { readonly type: 'string'; readonly default?: string }
  | {
      readonly type: 'trigger';
      /** Seconds of animator time. Without it, the trigger waits until a transition uses it. */
      readonly expiresAfter?: number;
    };

export interface LayerDefinition {
  readonly name: string;
  /** Default: the first state. */
  readonly initial?: string;
  /** From 0 to 1 (default 1), or a float parameter's name. */
  readonly weight?: number | string;
  /** `'additive'` adds each clip's difference from its first frame. Default: `'override'`. */
  readonly mode?: 'override' | 'additive';
  readonly mask?: MaskDefinition;
  readonly states: { readonly [name: string]: StateDefinition };
  /** In order of priority, except that those from `'*'` come before the rest. */
  readonly transitions?: readonly TransitionDefinition[];
}

/** Each name stands for a bone and all below it. The name nearest above a bone decides. */
export interface MaskDefinition {
  /** Default: the whole body. */
  readonly include?: readonly string[];
  readonly exclude?: readonly string[];
  /** The layer's weight on the other bones: from 0 to 1 (default 0), or a float parameter's name. */
  readonly outside?: number | string;
}

/** A clip, a blend, a group of `states`, or none of them: an empty state, which lets lower layers show. */
export interface StateDefinition {
  readonly clip?: string;
  readonly blend?: BlendDefinition;
  /** Default: true. */
  readonly loop?: boolean;
  /** A number (default 1) or a float parameter's name. Negative plays backwards, from the end. */
  readonly speed?: number | string;
  readonly tags?: readonly string[];
  readonly events?: readonly EventDefinition[];
  readonly windows?: readonly WindowDefinition[];
  readonly states?: { readonly [name: string]: StateDefinition };
  /** A group's first state. Default: the first one listed. */
  readonly initial?: string;
}

export type BlendDefinition =
  | { readonly by: string; readonly children: readonly { readonly clip: string; readonly at: number }[] }
  | {
      readonly by: readonly [x: string, y: string];
      readonly children: readonly { readonly clip: string; readonly at: readonly [x: number, y: number] }[];
    };

export interface EventDefinition {
  readonly name: string;
  /** A place in the clip, from 0 to 1. */
  readonly at: number;
  readonly data?: unknown;
}

/** A stretch of the clip, from 0 to 1, that is open while the playhead is inside it. */
export interface WindowDefinition {
  readonly name: string;
  readonly from: number;
  readonly to: number;
  readonly data?: unknown;
}

export interface TransitionDefinition {
  /** A state, a group, a list of them, or `'*'` for any state of the layer. */
  readonly from: string | readonly string[];
  readonly except?: readonly string[];
  readonly to: string;
  /** All must hold. */
  readonly when?: readonly ConditionDefinition[];
  /** Cycles played, offset included. In a loop it is a gate once a cycle; in a one-shot it stays open. */
  readonly exitTime?: number;
  /** Taken only while this window of the current state is open. */
  readonly during?: string;
  /** Seconds of linear crossfade (default 0.2), or cycles of the source. */
  readonly duration?: number | { readonly cycles: number };
  /** The destination's starting normalized time. */
  readonly offset?: number;
  /** Lets a `'*'`, list or group transition restart the state or group that it is in. */
  readonly toSelf?: boolean;
  /** If false, only `'*'` transitions are taken during this fade. */
  readonly interruptible?: boolean;
}

export const OPERATORS = ['==', '!=', '<', '<=', '>', '>='] as const;
export type Operator = (typeof OPERATORS)[number];
export type ParameterValue = number | boolean | string;

/** A trigger's or bool's name, or a comparison. */
export type ConditionDefinition = string | readonly [name: string, operator: Operator, value: ParameterValue];
