import { beforeEach, describe, expect, it } from 'vitest';
import { rolesController } from '../../../src/demo/studio/controller/startingControllers.js';
import { figure, figureFile, glb } from '../../character/support/figure.js';
import { stubStorage } from '../../support/stubStorage.js';
import { knightClips } from './support/knightClips.js';
import { json, openPage } from './support/openPage.js';

const body = figureFile({ clips: [{ name: 'Odd' }] }, 'hero.glb');
const slash = await knightClips('slash.glb', { Attack: 'Slash' });
const controller = { definition: rolesController(0.4), clipMap: {}, notes: [] };

let storage: Map<string, string>;
beforeEach(() => stubStorage((storage = new Map())));

async function tunedPage() {
  const page = openPage();
  await page.drop(body);
  page.store.choose({ scale: 2 });
  return page;
}

describe('a dropped profile', () => {
  it.each([
    [{ id: 'another', facing: 90 }, 'another file'],
    [{}, 'no choices'],
    [{ facing: 90 }, 'which file'],
  ])('asks before %o replaces the choices', async (profile, reason) => {
    const page = await tunedPage();
    const before = new Map(storage);
    page.answer = null;
    await page.drop(json('p.json', profile));
    expect(page.questions.map(({ text }) => text)).toEqual([expect.stringMatching(`${reason}.*scale`)]);
    expect([page.store.character.scale, storage]).toEqual([2, before]);

    page.answer = 0;
    await page.drop(json('p.json', profile));
    expect(page.store.character.scale).toBe(1);
    page.store.undo();
    expect(page.store.character).toMatchObject({ scale: 2, facing: 0 });
  });

  it("applies the character's own at once, in UTF-16 too, and the released knight's", async () => {
    const page = openPage();
    await page.drop(json('knight.profile.json', { id: 'd7df6617700f2c8f', facing: 5 }));
    expect(page.store.character.facing).toBe(5);
    await page.drop(body);
    page.store.choose({ scale: 2 });
    const text = JSON.stringify({ id: page.store.character.model.id, scale: 3 });
    await page.drop({ name: 'p.json', data: Buffer.from(`\uFEFF${text}`, 'utf16le') });
    expect([page.store.character.scale, page.questions]).toEqual([3, []]);
  });
});

describe('the Undo', () => {
  it('takes back the last change, redoes it, and outlasts a reload', async () => {
    (await tunedPage()).store.choose({ facing: 90 });
    const { store, drop } = openPage();
    await drop(body);
    expect(store.undoLabel).toBe('Undo the facing');
    store.undo();
    expect([store.character.scale, store.character.facing, store.undoLabel]).toEqual([
      2,
      0,
      'Redo the facing',
    ]);
    store.undo();
    expect([store.character.facing, store.undoLabel]).toEqual([90, 'Undo the facing']);
  });

  it('takes back a load, with the clips that had been added', async () => {
    const { store, drop } = await tunedPage();
    await drop(slash);
    await drop(figureFile({ legs: 0.4 }, 'wrong.glb'));
    expect(store.character.scale).toBe(1);
    store.undo();
    expect(store.character).toMatchObject({ model: { name: 'hero' }, scale: 2, roles: { attack: 'Slash' } });
  });

  it("is shared with another of the browser's tabs, whose changes are not written over", async () => {
    const [first, second] = [await tunedPage(), openPage()];
    await second.drop(body);
    second.store.choose({ facing: 90 });
    first.store.choose({ hidden: ['Skin'] });
    second.store.followStorage(`three-animator.profile.${first.store.character.model.id}`);
    expect(second.store.character).toMatchObject({ scale: 2, facing: 90, hidden: ['Skin'] });
    second.store.undo();
    expect(second.store.character).toMatchObject({ scale: 2, facing: 90, hidden: [] });
  });
});

describe('a placed hit', () => {
  it('stays with its attack when added clips change the attack, and after a reload', async () => {
    const { store, drop } = await tunedPage();
    store.choose({ hit: 0.11 });
    expect(await drop(slash)).toContain('The attack is now "Slash"');
    expect(store.character.hit).toBe(store.character.suggestedHit);
    store.choose({ hit: 0.77 });

    const later = openPage();
    await later.drop(body);
    expect(later.store.character.hit).toBe(0.11);
    await later.drop(slash);
    expect(later.store.character.hit).toBe(0.77);
    later.store.choose({ roles: { attack: null } });
    expect(later.store.character.hit).toBe(0.11);
  });

  it('from a profile waits for the attack that the profile names', async () => {
    const { store, drop } = openPage();
    await drop(body, json('p.json', { roles: { attack: 'Slash' }, hit: 0.9 }));
    expect(store.character.hit).toBe(store.character.suggestedHit);
    await drop(slash);
    expect(store.character.hit).toBe(0.9);
  });
});

describe('a new export', () => {
  function reexport() {
    const shape = figure({ clips: [{ name: 'Odd' }, { name: 'New' }] });
    shape.json.materials = [{ name: 'Red', pbrMetallicRoughness: { baseColorFactor: [1, 0, 0, 1] } }];
    shape.json.meshes[0].primitives[0].material = 0;
    return glb(shape, 'hero v2.glb');
  }

  it('replaces the body, and keeps the added clips, the tuning and the controller through a reload', async () => {
    const { store, drop } = await tunedPage();
    store.change('the controller', { controller });
    await drop(slash);
    expect(await drop(reexport())).toContain('new export');
    const { model } = store.character;
    expect((model.scene.getObjectByName('Skin') as any).material.name).toBe('Red');
    expect(model.clips.map(({ name }) => name).sort()).toEqual(['New', 'Odd', 'Slash']);
    expect(store.loaded.drops.map(({ files }) => files.map(({ name }) => name))).toEqual([
      ['hero v2.glb'],
      ['slash.glb'],
    ]);

    const later = openPage();
    await later.drop(reexport());
    expect(later.store.tuning).toMatchObject({ choices: { scale: 2 }, controller });
  });

  it('finds the tuning when it is first dropped after a reload, until that is undone', async () => {
    await tunedPage();
    const { store, drop } = openPage();
    expect(await drop(reexport())).toContain('keeps the tuning of the earlier file "hero"');
    expect(store.character.scale).toBe(2);
    store.undo();
    const later = openPage();
    await later.drop(reexport());
    expect(later.store.character.scale).toBe(1);
  });
});

describe('a drop', () => {
  it('of the same clips twice keeps the body, and the Undo', async () => {
    const { store, drop } = openPage();
    await drop(figureFile({ legs: 1.2 }, 'hero.glb'));
    const library = figureFile({ clips: [{ name: 'Odd' }, { name: 'Even' }] }, 'library.glb');
    expect(await drop(library)).toContain('Added 2 clips to hero');
    store.choose({ scale: 2 });
    expect(await drop(library)).toContain('already has');
    expect([store.character.model.name, store.undoLabel]).toEqual(['hero', 'Undo the scale']);
  });

  it('of several bodies asks which, and changes nothing if that is cancelled', async () => {
    const page = openPage();
    const bodies = [figureFile({ legs: 0.5 }, 'short.glb'), figureFile({ legs: 1.2 }, 'tall.glb')];
    page.answer = null;
    await page.drop(...bodies);
    expect(page.store.isKnight).toBe(true);
    page.answer = 1;
    await page.drop(...bodies);
    const { answers } = page.questions[1];
    expect(answers.toSorted()).toEqual(['short.glb', 'tall.glb']);
    expect(`${page.store.character.model.name}.glb`).toBe(answers[1]);
  });
});

describe("the controller's record", () => {
  it('carries its version, and one that is newer or corrupt is kept and reported', async () => {
    openPage().store.change('the controller', { controller });
    const key = 'three-animator.controller.knight';
    expect(JSON.parse(storage.get(key)!)).toEqual({ version: 1, controller });
    expect(openPage().store.tuning.controller).toEqual(controller);

    storage.set(key, '{"version":2}');
    const page = openPage();
    page.store.change('the controller', { controller });
    expect([storage.get(key), page.errors]).toEqual(['{"version":2}', [expect.stringContaining('newer')]]);

    storage.set(key, '{"version":1,"controller":{}}');
    expect(openPage().errors).toEqual([expect.stringContaining(`${key}.corrupt`)]);
  });
});
