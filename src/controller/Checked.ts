import type {
  BlendChildDefinition,
  BlendDefinition,
  ControllerDefinition,
  EventDefinition,
  LayerDefinition,
  MaskDefinition,
  Operator,
  ParameterDefinition,
  RootMotionDefinition,
  StateDefinition,
  TransitionDefinition,
  WindowDefinition,
} from './definition.js';
import type { Controller } from './Names.js';
import type {
  AllStates,
  ClipWindows,
  Get,
  Item,
  Keys,
  OfType,
  ParametersOf,
  Paths,
  TagsIn,
  WindowsIn,
} from './NamesOf.js';

type First<T> = T extends readonly [infer Head, ...unknown[]] ? Head : never;

type Condition<P> =
  | OfType<P, 'trigger' | 'bool'>
  | readonly [OfType<P, 'float' | 'int'>, Operator, number]
  | readonly [OfType<P, 'bool'>, '==' | '!=', boolean]
  | readonly [OfType<P, 'string'>, '==' | '!=', string];

/** What each key that refers to a name may hold, in one layer. */
interface References<Path, Window, Tag, Float, Axis, Bool, When> {
  from: '*' | Path | readonly Path[];
  except: readonly Path[];
  to: Path;
  when: readonly When[];
  during: Window;
  mutedBy: readonly Tag[];
  weight: number | Float;
  outside: number | Float;
  speed: number | Float;
  time: Float;
  mirror: boolean | Bool;
  by: Axis | readonly [Axis, Axis];
}

/** For each key that holds further parts, the definition that those follow. */
interface Parts {
  mask: MaskDefinition;
  blend: BlendDefinition;
  rootMotion: RootMotionDefinition;
}

interface Lists {
  transitions: TransitionDefinition;
  children: BlendChildDefinition;
  events: EventDefinition;
  windows: WindowDefinition;
}

/** No value has this type, so the compiler's error is its text. */
type UnknownKey<Key> = `Unknown key: ${Key & string}`;

/** A name built at run time is only known to be a string, and is checked at run time instead. */
type Expect<Given, Allowed> = string extends Given | Item<Given> | First<Item<Given>> ? Given : Allowed;

type CheckedStates<States, Allowed> = string extends keyof States
  ? States
  : { readonly [K in keyof States]: CheckedPart<States[K], StateDefinition, Allowed> };

/** A part that is typed as any part of its kind has nothing to check, and would recurse without end. */
type CheckedPart<Part, Definition, Allowed> = keyof Definition extends keyof Part
  ? Definition extends Part
    ? Part
    : CheckedKeys<Part, Definition, Allowed>
  : CheckedKeys<Part, Definition, Allowed>;

type CheckedKeys<Part, Definition, Allowed> = {
  readonly [K in keyof Part]: K extends keyof Definition ? CheckedValue<Part, K, Allowed> : UnknownKey<K>;
};

type CheckedValue<Part, K extends keyof Part, Allowed> = K extends keyof Allowed
  ? Expect<Part[K], Allowed[K]>
  : K extends keyof Lists
    ? CheckedList<Part[K], Lists[K], Allowed>
    : K extends keyof Parts
      ? CheckedPart<Part[K], Parts[K], Allowed>
      : K extends 'states'
        ? CheckedStates<Part[K], Allowed>
        : K extends 'initial'
          ? Expect<Part[K], Paths<Get<Part, 'states'>>>
          : Part[K];

/** An event's or a window's `from` and `to` are places, and refer to nothing. */
type CheckedList<List, Definition, Allowed> = {
  readonly [I in keyof List]: CheckedPart<
    List[I],
    Definition,
    Definition extends { name: string } ? {} : Allowed
  >;
};

type CheckedLayer<Layer, D, P> = LayerDefinition &
  CheckedPart<
    Layer,
    LayerDefinition,
    References<
      Paths<Get<Layer, 'states'>>,
      WindowsIn<Get<Layer, 'states'>> | ClipWindows<D>,
      TagsIn<AllStates<D>>,
      OfType<P, 'float'>,
      OfType<P, 'float' | 'int'>,
      OfType<P, 'bool'>,
      Condition<P>
    >
  >;

/** Without `as const`, a layer in a variable has lost its literals and tuples, and even its name is just a string. */
type HasLostLiterals<Layer> = Layer extends LayerDefinition
  ? false
  : string extends Get<Layer, 'name'>
    ? true
    : false;

type CheckedLayers<List, D, P> = {
  readonly [I in keyof List]: HasLostLiterals<List[I]> extends true
    ? 'Write `as const` after a layer that is kept in a variable.'
    : CheckedLayer<List[I], D, P>;
};

type CheckedParameters<P> = {
  readonly [Name in keyof P]: {
    readonly [K in keyof P[Name]]: K extends Keys<ParameterDefinition> ? P[Name][K] : UnknownKey<K>;
  };
};

/** A definition whose layers are left to `Checked`, which words their errors more briefly. */
export interface Unchecked extends Omit<ControllerDefinition, 'layers'> {
  readonly layers: readonly object[];
}

/** The definition, with each reference narrowed to the names that it declares. */
export type Checked<D> = {
  readonly [K in keyof D]: K extends 'layers'
    ? CheckedLayers<D[K], D, ParametersOf<D>>
    : K extends 'parameters'
      ? CheckedParameters<D[K]>
      : K extends keyof Controller | '$schema'
        ? D[K]
        : UnknownKey<K>;
};
