import { parseArgs } from 'node:util';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    character: { type: 'string', multiple: true, default: [] },
    case: { type: 'string', multiple: true, default: [] },
    rounds: { type: 'string', default: '11' },
    against: { type: 'string' },
  },
});

export const flags = { ...values, rounds: Number(values.rounds), sections: positionals };
if (!(flags.rounds >= 1)) throw new Error(`--rounds must be 1 or more, not "${values.rounds}".`);

/** The choices that were asked for, in the order that they stand, or all of them if none was. */
export function choose<T>(what: string, choices: Record<string, T>, asked: string[]): T[] {
  const names = Object.keys(choices);
  const unknown = asked.find((name) => !names.includes(name));
  if (unknown) throw new Error(`No ${what} "${unknown}". Try: ${names.join(', ')}.`);
  return names.filter((name) => asked.length === 0 || asked.includes(name)).map((name) => choices[name]);
}
