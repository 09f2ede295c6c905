import type {
  BlendDefinition,
  ControllerDefinition,
  LayerDefinition,
  MaskDefinition,
  Operator,
  ParameterValue,
  StateDefinition,
  TransitionDefinition,
} from './definition.js';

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
}

declare const names: unique symbol;

/** A checked and frozen definition, which any number of animators can share. It is plain JSON data. */
export interface Controller<N extends Names = Names> extends ControllerDefinition {
  readonly version: 1;
  readonly parameters: NonNullable<ControllerDefinition['parameters']>;
  /** Only a type: it carries the names to `Animator`. */
  readonly [names]?: N;
}

// With `NonNullable` here, TypeScript 5.7 and older recurse too deep.
type Get<T, Key extends string> = T extends unknown
  ? Key extends keyof T
    ? Exclude<T[Key], undefined>
    : never
  : never;
type Item<T> = T extends readonly (infer Each)[] ? Each : never;
type First<T> = T extends readonly [infer Head, ...unknown[]] ? Head : never;
type Keys<T> = T extends unknown ? keyof T & string : never;
type Values<T> = T extends unknown ? T[keyof T] : never;

/** The paths under a layer or group. Keys that are not literal give `string`, which ends the recursion. */
type Paths<States> = States extends unknown
  ? string extends keyof States
    ? string
    : { [K in Keys<States>]: K | `${K}.${Paths<Get<States[K], 'states'>>}` }[Keys<States>]
  : never;

/** The names in the `events` or `windows` of these states and of all below them. */
type Marks<States, Kind extends string> = States extends unknown
  ? string extends keyof States
    ? string
    : (Get<Item<Get<Values<States>, Kind>>, 'name'> & string) | Marks<Get<Values<States>, 'states'>, Kind>
  : never;

type FullPaths<Layer> = Layer extends { name: infer Name extends string; states: infer States }
  ? `${Name}.${Paths<States>}`
  : never;

type Parameters<D> = D extends { readonly parameters: infer P } ? P : {};
type OfType<P, Type> = { [K in keyof P]: Get<P[K], 'type'> & Type extends never ? never : K }[keyof P] &
  string;
type ValueOf<Type> = Type extends 'string' ? string : Type extends 'bool' ? boolean : number;
type Layers<D> = Item<Get<D, 'layers'>>;
type AllStates<D> = Get<Layers<D>, 'states'>;

/** Reads the names off a definition. One that is typed as any definition allows any name. */
export type NamesOf<D> = ControllerDefinition extends D
  ? Names
  : D extends Controller<infer N>
    ? typeof names extends keyof D
      ? N
      : DeclaredNames<D>
    : DeclaredNames<D>;

type DeclaredNames<D, P = Parameters<D>> = {
  values: { [K in OfType<P, 'float' | 'int' | 'bool' | 'string'>]: ValueOf<Get<P[K & keyof P], 'type'>> };
  trigger: OfType<P, 'trigger'>;
  layer: Get<Layers<D>, 'name'> & string;
  path: FullPaths<Layers<D>>;
  event:
    | Marks<AllStates<D>, 'events'>
    | Marks<AllStates<D>, 'windows'>
    | (Get<Item<Values<Get<D, 'clipEvents'>>>, 'name'> & string);
  window: Marks<AllStates<D>, 'windows'>;
};

type Condition<P> =
  | OfType<P, 'trigger' | 'bool'>
  | readonly [OfType<P, 'float' | 'int'>, Operator, number]
  | readonly [OfType<P, 'bool'>, '==' | '!=', boolean]
  | readonly [OfType<P, 'string'>, '==' | '!=', string];

/** What each key that refers to a name may hold, in one layer. */
interface References<Path, Window, Float, Axis, When> {
  from: '*' | Path | readonly Path[];
  except: readonly Path[];
  to: Path;
  when: readonly When[];
  during: Window;
  weight: number | Float;
  outside: number | Float;
  speed: number | Float;
  by: Axis | readonly [Axis, Axis];
}

/** A name built at run time is only known to be a string, and is checked at run time instead. */
type Expect<Given, Allowed> = string extends Given | Item<Given> | First<Item<Given>> ? Given : Allowed;

type CheckedStates<States, Allowed> = string extends keyof States
  ? States
  : { readonly [K in keyof States]: CheckedPart<States[K], Allowed> };

type KnownKey = Keys<
  LayerDefinition | MaskDefinition | StateDefinition | BlendDefinition | TransitionDefinition
>;

type CheckedPart<Part, Allowed> = {
  readonly [K in keyof Part]: K extends keyof Allowed
    ? Expect<Part[K], Allowed[K]>
    : K extends 'initial'
      ? Expect<Part[K], Paths<Get<Part, 'states'>>>
      : K extends 'states'
        ? CheckedStates<Part[K], Allowed>
        : K extends 'mask' | 'blend'
          ? CheckedPart<Part[K], Allowed>
          : K extends 'transitions'
            ? CheckedList<Part[K], Allowed>
            : K extends KnownKey
              ? Part[K]
              : never;
};

type CheckedList<List, Allowed> = { readonly [I in keyof List]: CheckedPart<List[I], Allowed> };

type CheckedLayers<List, P> = {
  readonly [I in keyof List]: CheckedPart<
    List[I],
    References<
      Paths<Get<List[I], 'states'>>,
      Marks<Get<List[I], 'states'>, 'windows'>,
      OfType<P, 'float'>,
      OfType<P, 'float' | 'int'>,
      Condition<P>
    >
  >;
};

/** The definition, with each reference narrowed to the names that it declares. */
export type Checked<D> = {
  readonly [K in keyof D]: K extends 'layers'
    ? CheckedLayers<D[K], Parameters<D>>
    : K extends keyof Controller | '$schema'
      ? D[K]
      : never;
};
