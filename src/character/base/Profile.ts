import { ROLES, type Role } from './Role.js';

/** The choices made for one character, as plain JSON data. Whatever is absent is worked out. */
export interface Profile {
  version?: 1;
  /** The `id` of the model that the choices were made for. */
  id?: string;
  /** The character's own clip for a role, or null to use none of them. */
  roles?: { [role in Role]?: string | null };
  /** The bone that heads the upper body. */
  maskBone?: string;
  /** Multiplies the height; from 0.05 to 20. */
  scale?: number;
  /** Degrees about y, added to the detected facing; from -360 to 360. */
  facing?: number;
  /** The parts to hide. It replaces the automatic list. */
  hidden?: readonly string[];
  /** The fraction of the attack at which the blow lands; from 0 to 1. */
  hit?: number;
}

const VERSION = 1;
const MAX_CHARACTERS = 1_000_000;

const isText = (value: unknown): boolean => typeof value === 'string';
const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

type Rule = [expected: string, holds: (value: unknown) => boolean];

const between = (low: number, high: number): Rule => [
  `a number from ${low} to ${high}`,
  (value) => typeof value === 'number' && value >= low && value <= high,
];

const RULES: Record<keyof Profile, Rule> = {
  version: [`${VERSION}`, (value) => value === VERSION],
  id: ['text', isText],
  roles: ['an object of roles', isRecord],
  maskBone: ["a bone's name", isText],
  scale: between(0.05, 20),
  facing: between(-360, 360),
  hidden: ["a list of parts' names", (value) => Array.isArray(value) && value.every(isText)],
  hit: between(0, 1),
};
const CLIP_RULE: Rule = ["a clip's name or null", (value) => value === null || isText(value)];
const ROLE_RULES = Object.fromEntries(ROLES.map((role) => [role, CLIP_RULE]));

/** Reads what `JSON.stringify(character.profile)` wrote. Throws an error that says what is wrong. */
export function parseProfile(text: string): Profile {
  if (text.length > MAX_CHARACTERS) throw new Error('The profile is over 1 MB, so it cannot be one.');
  if (text.includes('\0')) throw new Error('The profile is not UTF-8 text. Save it again as UTF-8.');
  if (text.trim() === '') throw new Error('The profile is empty.');
  let data: unknown;
  try {
    // Trimming also drops a byte-order mark.
    data = JSON.parse(text.trim());
  } catch (cause) {
    throw new Error(`The profile is not valid JSON: ${(cause as Error).message}`, { cause });
  }
  return checkProfile(data);
}

/** A checked copy, with its version. */
export function checkProfile(data: unknown): Profile {
  if (!isRecord(data)) throw new Error('A profile must be a JSON object.');
  if (typeof data.version === 'number' && data.version > VERSION) {
    throw new Error(
      `The profile is version ${data.version}, newer than the ${VERSION} that this three-animator reads.`,
    );
  }
  checkFields(data, RULES, '');
  if (data.roles) checkFields(data.roles as Record<string, unknown>, ROLE_RULES, 'roles.');
  return { version: VERSION, ...(JSON.parse(JSON.stringify(data)) as Profile) };
}

function checkFields(data: Record<string, unknown>, rules: Record<string, Rule>, path: string): void {
  for (const [key, value] of Object.entries(data)) {
    if (!Object.hasOwn(rules, key)) {
      throw new Error(
        `The profile has an unknown key "${path}${key}". The keys are ${Object.keys(rules).join(', ')}.`,
      );
    }
    const [expected, holds] = rules[key];
    if (value === undefined || holds(value)) continue;
    const found = typeof value === 'number' ? String(value) : JSON.stringify(value).slice(0, 60);
    throw new Error(`The profile's "${path}${key}" must be ${expected}, not ${found}.`);
  }
}
