import { expect, it } from 'vitest';
import { compile } from '../support/compile.js';
import { textOf } from './observe.js';

const listing = /```ts\n(.*)```/s.exec(textOf('0.1.0/three-animator.api.md'))![1];
const entries = [...listing.matchAll(/declare namespace (\w+) \{\s+export \{([^}]*)\}/g)].map(
  ([, entry, names]) => ({ entry, names: names.match(/\w+/g)! }),
);
const specifierOf = (entry: string) => (entry === 'main' ? 'three-animator' : `three-animator/${entry}`);
/** The listing shows `CrowdMember` as a class, but only its type was exported. */
const isValue = (name: string) =>
  name !== 'CrowdMember' && new RegExp(`^(class|function|const) ${name}\\b`, 'm').test(listing);
const isType = (name: string) =>
  new RegExp(`^((abstract )?class|interface|type) ${name}\\b`, 'm').test(listing);

/** Types that a program writes, so today's must take all that the release's did. */
const INPUTS = `main.ControllerDefinition main.AnimatorOptions main.ClipInfo main.StateHooks main.Snapshot
  character.CharacterSource character.Profile inspector.InspectorOptions`.split(/\s+/);
/** Types that a program reads, so today's must promise all that the release's did. */
const OUTPUTS = `main.AnimatorEvent main.AnimatorMessage main.Inspection main.StateChange main.StateInfo
  main.Animator['rootMotion'] character.Character character.CharacterInstance character.CharacterModel
  character.CharacterError crowd.CrowdMember['rootMotion']`.split(/\s+/);

it.each(entries)('still exports every value of the $entry entry of 0.1.0', async ({ entry, names }) => {
  const exported = Object.keys(await import(specifierOf(entry)));
  expect(exported).toEqual(expect.arrayContaining(names.filter(isValue)));
});

it('keeps every type and member of the five entries of 0.1.0', () => {
  const types = entries.flatMap(({ entry, names }) =>
    names.filter(isType).map((name) => `${entry}.${name}${/^State(Machine)?$/.test(name) ? '<{}>' : ''}`),
  );
  const program = [
    `import type * as released from './released.js';`,
    ...entries.map(({ entry }) => `import type * as ${entry} from '${specifierOf(entry)}';`),
    'declare function fits<Given extends Wanted, Wanted>(): void;',
    ...types.map((type) => `fits<keyof released.${type} & string, keyof ${type}>();`),
    ...INPUTS.map((type) => `fits<released.${type}, ${type}>();`),
    ...OUTPUTS.map((type) => `fits<${type}, released.${type}>();`),
  ];
  expect([entries.length, types.length]).toEqual([5, 36]);
  expect(compile({ 'released.d.ts': listing, 'program.ts': program.join('\n') }).output).toBe('');
});
