import { readFileSync } from 'node:fs';

const TypedArray = Object.getPrototypeOf(Float32Array);
const CLASSES = [Object, Array, TypedArray, Number, String, RegExp, Map, Set, WeakMap, Error];
const BUILT_INS = [...CLASSES, ...CLASSES.map(({ prototype }) => prototype), Math, JSON, Reflect, console];

/** Others have members of these names too, but the main entry, the crowd and the tools use only their own. */
const OURS = new Set(
  `active binding body call channel child curves delta depth end error fixed groups kind left link moveTo next
  node nodes parts pose preview raw reset rotation run search start table total transform up walk wrap`.split(
    /\s+/,
  ),
);

const wordsOf = (file: string, pattern: RegExp): string[] =>
  readFileSync(file, 'utf8')
    .replace(/\/\*[^]*?\*\/|\/\/.*/g, '')
    .match(pattern) ?? [];

/** Property names that other code may know, and that must keep their spelling. */
export function reservedNames(): Set<string> {
  const names = [
    ...wordsOf('api/three-animator.api.md', /\w+(?=\??[:(<])/g),
    ...wordsOf('node_modules/three/build/three.core.js', /(?<=\.)\w+|\w+(?=\()/g),
    ...BUILT_INS.flatMap((each) => Object.getOwnPropertyNames(each)),
  ];
  return new Set(names.filter((name) => !OURS.has(name)));
}
