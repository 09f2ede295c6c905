import { parseProfile, prepareCharacter } from 'three-animator/character';
import { expect, it } from 'vitest';
import { knight } from './support/Actor.js';

const choices = {
  roles: { attack: 'Attack3', wave: null },
  maskBone: 'Chest',
  scale: 1.5,
  facing: -90,
  hidden: [],
  hit: 0.4,
};

it('saves the choices with a version and the id, and reads them back', () => {
  const text = JSON.stringify(prepareCharacter(knight, { profile: choices }).profile, null, 2);
  const expected = { version: 1, id: knight.id, ...choices };
  expect(parseProfile(text)).toEqual(expected);
  expect(parseProfile(`\uFEFF${text.replaceAll('\n', '\r\n')}\r\n`)).toEqual(expected);
});

it.each([
  ['', 'is empty'],
  ['{"hit": 0.', 'not valid JSON'],
  ['{\0}\0', 'not UTF-8'],
  ['[]', 'must be a JSON object'],
  ['{"version": 2, "tail": true}', 'version 2, newer than'],
  ['{"version": "1"}', '"version" must be 1, not "1"'],
  ['{"hiden": []}', 'unknown key "hiden"'],
  ['{"__proto__": {}}', 'unknown key "__proto__"'],
  ['{"roles": {"constructor": "Run"}}', 'unknown key "roles.constructor"'],
  ['{"roles": {"run": 3}}', `"roles.run" must be a clip's name or null, not 3`],
  ['{"hit": 1.2}', '"hit" must be a number from 0 to 1, not 1.2'],
  ['{"scale": 1e999}', '"scale" must be a number from 0.05 to 20, not Infinity'],
  ['{"hidden": "Hat"}', `"hidden" must be a list of parts' names`],
])('refuses %j', (text, message) => {
  expect(() => parseProfile(text)).toThrow(message);
});

it('checks a profile that is passed as an object too', () => {
  expect(() => prepareCharacter(knight, { profile: { scale: NaN } })).toThrow('"scale" must be a number');
});
