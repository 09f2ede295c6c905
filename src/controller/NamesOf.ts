import type { ControllerDefinition } from './definition.js';
import type { Controller, Names, names } from './Names.js';

// With `NonNullable` here, TypeScript 5.7 and older recurse too deep.
export type Get<T, Key extends string> = T extends unknown
  ? Key extends keyof T
    ? Exclude<T[Key], undefined>
    : never
  : never;
export type Item<T> = T extends readonly (infer Each)[] ? Each : never;
export type Keys<T> = T extends unknown ? keyof T & string : never;
type Values<T> = T extends unknown ? T[keyof T] : never;

/** The paths under a layer or group. Keys that are not literal give `string`, which ends the recursion. */
export type Paths<States> = States extends unknown
  ? string extends keyof States
    ? string
    : { [K in Keys<States>]: K | `${K}.${Paths<Get<States[K], 'states'>>}` }[Keys<States>]
  : never;

/** Of some paths, those that lead to states, and not to groups. */
type StatePaths<Path extends string, All = Path> = Path extends unknown
  ? [Extract<All, `${Path}.${string}`>] extends [never]
    ? Path
    : never
  : never;

/** The items of one list, such as `events`, in these states and all below them. `Unknown` stands for those not known. */
type Listed<States, List extends string, Unknown> = States extends unknown
  ? string extends keyof States
    ? Unknown
    : Item<Get<Values<States>, List>> | Listed<Get<Values<States>, 'states'>, List, Unknown>
  : never;

type NameOf<Mark> = Get<Mark, 'name'> & string;
type UnknownMark = { name: string; data: unknown };
export type TagsIn<States> = Listed<States, 'tags', string> & string;
export type WindowsIn<States> = NameOf<Listed<States, 'windows', UnknownMark>>;
export type ClipWindows<D> = NameOf<Item<Values<Get<D, 'clipWindows'>>>>;

type OwnClips<Holder> = Extract<Get<Holder, 'clip'> | Item<Get<Get<Holder, 'clip'>, 'random'>>, string>;
type Children<Holder> = Item<Get<Get<Holder, 'blend'>, 'children'>>;

/** With blends more than two deep, any name will do. Following them all takes the compiler past its depth limit. */
type MotionClips<State, Child = Children<State>, Grandchild = Children<Child>> =
  | OwnClips<State | Child | Grandchild>
  | ([Children<Grandchild>] extends [never] ? never : string);

type ClipsIn<States> = States extends unknown
  ? string extends keyof States
    ? string
    : MotionClips<Values<States>> | ClipsIn<Get<Values<States>, 'states'>>
  : never;

type ClipNames<D> =
  | ClipsIn<AllStates<D>>
  | Get<Layers<D>, 'reference'>
  | Keys<Get<D, 'clipEvents'> | Get<D, 'clipWindows'> | Get<D, 'clipMarkers'> | Get<D, 'clipCurves'>>;

type FullPaths<Layer> = Layer extends { name: infer Name extends string; states: infer States }
  ? `${Name}.${Paths<States>}`
  : never;

export type ParametersOf<D> = D extends { readonly parameters: infer P } ? P : {};
export type OfType<P, Type> = {
  [K in keyof P]: Get<P[K], 'type'> & Type extends never ? never : K;
}[keyof P] &
  string;
type ValueOf<Type> = Type extends 'string' ? string : Type extends 'bool' ? boolean : number;
type Layers<D> = Item<Get<D, 'layers'>>;
export type AllStates<D> = Get<Layers<D>, 'states'>;

/** Every event and window, as it is written. */
type Marks<D> =
  | Listed<AllStates<D>, 'events', UnknownMark>
  | Listed<AllStates<D>, 'windows', UnknownMark>
  | Item<Values<Get<D, 'clipEvents'>>>
  | Item<Values<Get<D, 'clipWindows'>>>;

type DataOf<Mark> = Mark extends unknown
  ? 'data' extends keyof Mark
    ? Mark['data' & keyof Mark]
    : undefined
  : never;
type DataByName<Mark> = {
  [Name in NameOf<Extract<Mark, { data: unknown }>>]: DataOf<Extract<Mark, { name: Name }>>;
};

/** Reads the names off a definition. One that is typed as any definition allows any name. */
export type NamesOf<D> = FoundNames<D> extends infer N extends Names ? N : never;

// The `infer` above spares the compiler from proving, for any D, that these are names: that recurses too deep.
type FoundNames<D> = ControllerDefinition extends D
  ? Names
  : D extends Controller<infer N>
    ? typeof names extends keyof D
      ? N
      : DeclaredNames<D>
    : DeclaredNames<D>;

type DeclaredNames<D, P = ParametersOf<D>> = {
  values: { [K in OfType<P, 'float' | 'int' | 'bool' | 'string'>]: ValueOf<Get<P[K & keyof P], 'type'>> };
  trigger: OfType<P, 'trigger'>;
  layer: NameOf<Layers<D>>;
  path: FullPaths<Layers<D>>;
  event: NameOf<Marks<D>>;
  window: WindowsIn<AllStates<D>> | ClipWindows<D>;
  data: DataByName<Marks<D>>;
  states: {
    [Layer in Layers<D> as NameOf<Layer>]: {
      path: StatePaths<FullPaths<Layer>>;
      tag: TagsIn<Get<Layer, 'states'>>;
    };
  };
  clip: ClipNames<D> & string;
  curve: Keys<Values<Get<D, 'clipCurves'>>>;
};
