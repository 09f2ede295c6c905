import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Vector3 } from 'three';
import {
  loadCharacter,
  prepareCharacter,
  type Character,
  type CharacterModel,
  type Profile,
} from 'three-animator/character';
import { afterAll, describe, expect, it } from 'vitest';
import { Preview } from '../../../src/demo/studio/preview/Preview.js';
import { donorFileOf, writeCode } from '../../../src/demo/studio/tabs/writeCode.js';
import { knight, knightPath } from '../../character/support/Actor.js';
import { figure, figureFile, glb } from '../../character/support/figure.js';

const HOSTILE = '"\'`${boom()}`\\ */ </script><img src=x onerror=boom()>\u2028\u202e\u{e0041}';

const folder = mkdtempSync(join(tmpdir(), 'copied-code-'));
afterAll(() => rmSync(folder, { recursive: true }));

/** Writes the code beside the files that it says it needs. */
function paste(name: string, character: Character, files: { name: string; data: Buffer }[]) {
  const code = writeCode(character, character.model === knight);
  mkdirSync(join(folder, name));
  writeFileSync(join(folder, name, 'hero.ts'), code);
  for (const file of files) writeFileSync(join(folder, name, file.name), file.data);
  const donor = character.model === knight ? 'knight.glb' : donorFileOf(character);
  if (donor) copyFileSync(knightPath, join(folder, name, donor));
  return { name, character, code };
}

async function pasteFiles(
  name: string,
  files: { name: string; data: Buffer }[],
  choose?: (model: CharacterModel) => Profile,
) {
  const model = await loadCharacter(files);
  return paste(name, prepareCharacter(model, { donor: knight, profile: choose?.(model) }), files);
}

const hostileShape = figure({ clips: [{ name: HOSTILE }] });
hostileShape.json.nodes.at(-1).name = HOSTILE;
hostileShape.json.nodes[hostileShape.indexOf('Neck')].name = `${HOSTILE}neck`;
const ownClips = ['Idle', 'Walk', 'Run', 'Attack', 'Wave'].map((name) => ({ name }));

const pasted = [
  paste('knight', prepareCharacter(knight, { height: 'own', profile: { roles: { attack: 'Attack3' } } }), []),
  await pasteFiles('hostile', [glb(hostileShape, "a'`${b}` #1 100% é.glb")], ({ clips, bones, parts }) => ({
    roles: { attack: clips[0].name, idle: clips[0].name, wave: null },
    maskBone: bones.find((bone) => bone.endsWith('neck')),
    hidden: parts,
    scale: 1.25,
    facing: -90,
    hit: 0.37,
  })),
  await pasteFiles('merged', [figureFile(), figureFile({ withMesh: false, clips: ownClips }, 'moves.glb')]),
  await pasteFiles('namesake', [figureFile({}, 'knight.glb')]),
];

describe('the copied code', () => {
  it('compiles under strict', () => {
    const config = { extends: resolve('tsconfig.json'), compilerOptions: { types: [] }, include: ['.'] };
    writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify(config));
    const tsc = spawnSync('npx', ['tsc', '-p', folder, '--listFiles'], { encoding: 'utf8' });
    expect(tsc.stdout.split('\n').filter((line) => line.includes('error TS'))).toEqual([]);
    expect(tsc.stdout.match(/hero\.ts/g)).toHaveLength(pasted.length);
    expect(tsc.status).toBe(0);
  });

  it.each(pasted)("hits in the studio's own pose: $name", async ({ name, character }) => {
    const { createHero } = await import(join(folder, name, 'hero.ts'));
    const { root, animator } = await createHero();
    const preview = new Preview(character);
    preview.scrub(character.hit, 'Attack');
    const { hand } = preview.body;
    const hits: number[][] = [];
    animator.on('hit', ({ at }) => {
      const place = root.getObjectByName(hand.name).getWorldPosition(new Vector3());
      hits.push([at, place.distanceTo(hand.getWorldPosition(new Vector3()))]);
    });
    animator.set('standing', 1);
    animator.trigger('attack');
    animator.update(3);
    expect(hits).toEqual([[character.hit, expect.closeTo(0, 2)]]);
    animator.set('speed', 3);
    animator.update(0.5);
    expect(animator.state().name).toBe('Move');
  });

  it('keeps hostile names whole, with nothing in them that could end a script or hide text', async () => {
    const { code, character } = pasted[1];
    expect(character.roles.attack).toContain('</script>');
    expect(code).not.toMatch(/<\/script|<img|[\u2028\u202e\u{e0041}]/u);
    const { root } = await (await import(join(folder, 'hostile', 'hero.ts'))).createHero();
    expect(root.getObjectByName(character.hidden[0]).visible).toBe(false);
  });

  it('asks for the knight only where it borrows from him', () => {
    expect(pasted.map(({ character }) => donorFileOf(character))).toEqual([
      null,
      'knight.glb',
      null,
      'donor-knight.glb',
    ]);
  });
});
