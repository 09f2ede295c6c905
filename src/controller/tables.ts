import type { Operator, ParameterDefinition, ParameterValue } from './definition.js';

/** A controller compiled to indexed tables, which all its animators share. */
export interface Tables {
  readonly parameters: ReadonlyMap<string, Parameter>;
  readonly triggers: ReadonlyMap<string, Parameter>;
  readonly expiringTriggers: readonly Parameter[];
  readonly layers: readonly LayerTable[];
  /** Each layer's place, by its name. */
  readonly layerIndices: ReadonlyMap<string, number>;
  /** Every state and group, by its full path. */
  readonly nodes: ReadonlyMap<string, Node>;
  /** The clips that states play. Everything else refers to them by their place here. */
  readonly clipNames: readonly string[];
  /** Includes the windows' names. */
  readonly eventNames: ReadonlySet<string>;
  readonly windowNames: ReadonlySet<string>;
}

export interface Parameter {
  readonly index: number;
  readonly name: string;
  readonly type: ParameterDefinition['type'];
  readonly initial: ParameterValue;
  /** Seconds; Infinity for all but a trigger that expires. */
  readonly expiresAfter: number;
}

/** A number that is either fixed or read from a parameter. */
export interface Amount {
  readonly fixed: number;
  /** The parameter's index, or -1. */
  readonly parameter: number;
}

export interface LayerTable {
  readonly index: number;
  readonly name: string;
  readonly additive: boolean;
  readonly weight: Amount;
  readonly mask: Mask | null;
  readonly initial: State;
  /** By their full paths, without the groups. */
  readonly states: ReadonlyMap<string, State>;
  /** In order of priority. */
  readonly transitions: readonly Transition[];
}

export interface Mask {
  readonly include: readonly string[];
  readonly exclude: readonly string[];
  readonly outside: Amount;
}

/** A state or a group: what a path names. */
export interface Node {
  readonly path: string;
  readonly layer: number;
  /** How many groups lie around it. */
  readonly depth: number;
  /** The state itself, or the one that entering the group leads to. */
  readonly entry: State;
}

export interface State extends Node {
  readonly name: string;
  /** Its groups, outermost first, and then itself. */
  readonly chain: readonly Node[];
  readonly tags: readonly string[];
  readonly loop: boolean;
  readonly speed: Amount;
  /** None for an empty state, one for a clip, or one for each child of a blend. */
  readonly clips: readonly number[];
  readonly blend: Blend | null;
  readonly events: readonly Mark[];
  /** For each of its clips. */
  readonly clipEvents: readonly (readonly Mark[])[];
  readonly windows: readonly Window[];
}

/** A 1D blend is a 2D one whose points lie on the x axis. */
export interface Blend {
  readonly xParameter: number;
  /** -1 in a 1D blend. */
  readonly yParameter: number;
  readonly x: readonly number[];
  readonly y: readonly number[];
}

export interface Mark {
  readonly name: string;
  readonly at: number;
  readonly data?: unknown;
}

export interface Window {
  readonly name: string;
  readonly from: number;
  readonly to: number;
  readonly data: unknown;
}

export interface Transition {
  /** Its place in the layer's definition. */
  readonly index: number;
  /** Null for `'*'`. */
  readonly from: ReadonlySet<Node> | null;
  readonly except: ReadonlySet<Node>;
  readonly to: Node;
  readonly toSelf: boolean;
  readonly conditions: readonly Condition[];
  readonly exitTime: number | null;
  readonly during: string | null;
  readonly duration: number | null;
  readonly durationInCycles: boolean;
  readonly offset: number;
  readonly interruptible: boolean;
}

export interface Condition {
  readonly parameter: Parameter;
  readonly operator: Operator;
  readonly value: ParameterValue;
}
