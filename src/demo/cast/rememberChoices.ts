import { parseProfile, type Profile } from 'three-animator/character';
import type { Field } from '../../common/validation/Field.js';
import { Stored } from '../shell/Stored.js';

export type Choices = Omit<Profile, 'version' | 'id'>;

/** Spread under other choices, it makes all the rest automatic again. */
export const AUTOMATIC: Record<keyof Choices, undefined> = {
  roles: undefined,
  maskBone: undefined,
  scale: undefined,
  facing: undefined,
  hidden: undefined,
  hit: undefined,
  bones: undefined,
  weapon: undefined,
};

export function isAutomatic(choices: Choices): boolean {
  return Object.keys(AUTOMATIC).every((key) => choices[key as keyof Choices] === undefined);
}

/** Kept for the visit, which is all that choices last where storage is blocked. */
const records = new Map<string, Stored<Choices>>();

/** The stored choices for one model. The stored text is itself a profile. */
export function rememberChoices(key: string, name: string, report: (problem: string) => void) {
  const format = { key, label: `choices for "${name}"`, version: 1, fallback: {}, read };
  const record = records.get(key) ?? new Stored<Choices>(format, report);
  records.set(key, record);
  record.reload();
  return record;
}

function read(record: Field): Choices {
  const { version: _version, ...choices } = parseProfile(JSON.stringify(record.value));
  return choices;
}
