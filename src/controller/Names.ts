import type { ControllerDefinition, ParameterValue } from './definition.js';

/** The names that a controller declares. With these defaults, any name compiles. */
export interface Names {
  /** Each parameter that is not a trigger, with the type of its value. */
  values: Record<string, ParameterValue>;
  trigger: string;
  layer: string;
  /** Every state and group, such as `'Base.Air.Fall'`. */
  path: string;
  /** Every event and window. */
  event: string;
  window: string;
  /** The `data` of each event and window that has any. */
  data?: object;
  /** By layer: the paths of its states, without its groups, and their tags. */
  states?: object;
  clip?: string;
  curve?: string;
}

/** With no `data` in the controller it is unknown, since a `StateEvent` may supply it. */
export type EventData<N, Name> = 0 extends 1 & N
  ? unknown
  : N extends { data: infer Data }
    ? Name extends keyof Data
      ? Data[Name]
      : unknown
    : unknown;

export type StateNames<N, Layer> = 0 extends 1 & N
  ? { path: string; tag: string }
  : N extends { states: infer States }
    ? Extract<States[Layer & keyof States], { path: string; tag: string }>
    : { path: string; tag: string };

export type ClipName<N> = 0 extends 1 & N
  ? string
  : N extends { clip: infer Name extends string }
    ? Name
    : string;
export type CurveName<N> = 0 extends 1 & N
  ? string
  : N extends { curve: infer Name extends string }
    ? Name
    : string;

export declare const names: unique symbol;

/** A checked and frozen definition, which any number of animators can share. It is plain JSON data. */
export interface Controller<N extends Names = Names> extends ControllerDefinition {
  readonly version: 1;
  readonly parameters: NonNullable<ControllerDefinition['parameters']>;
  /** Only a type: it carries the names to `Animator`. */
  readonly [names]?: N;
}
