import { BoxGeometry, Mesh, Vector3 } from 'three';
import { loadCharacter, prepareCharacter } from 'three-animator/character';
import { describe, expect, it } from 'vitest';
import { toPlayerCharacter } from '../../../src/demo/cast/PlayerCharacter.js';
import { Actor, knight } from '../../character/support/Actor.js';
import { figureFile } from '../../character/support/figure.js';
import { knightClips } from './support/knightClips.js';

const play = (model, profile = {}) =>
  toPlayerCharacter(prepareCharacter(model, { donor: knight, profile }), knight);
const placeOf = (node) => node.getWorldPosition(new Vector3());

function bladeAt(character, fraction: number) {
  const { tip, hand } = new Actor(character).pose('Attack', fraction).body as any;
  return placeOf(tip).sub(placeOf(hand));
}

describe("the knight's sword", () => {
  it.each([{}, { twisted: true, droop: 45, armatureScale: 0.01, yawDegrees: 180 }])(
    'points as his own does through a borrowed swing, on the figure %o',
    async (options) => {
      const character = play(await loadCharacter(figureFile(options)));
      const own = toPlayerCharacter(prepareCharacter(knight, { height: 'own' }), knight);
      for (const fraction of [0.2, 0.5, 0.7]) {
        const [blade, his] = [bladeAt(character, fraction), bladeAt(own, fraction)];
        expect(blade.angleTo(his)).toBeLessThan(0.2);
        expect(blade.length() / his.length()).toBeCloseTo(1, 0.7);
      }
    },
  );

  it('is held by default only with a borrowed swing and a bare hand, and a choice outranks that', async () => {
    const bare = await loadCharacter(figureFile());
    const fighter = await loadCharacter([figureFile(), await knightClips('slash.glb', { Attack: 'Slash' })]);
    const armed = await loadCharacter(figureFile());
    armed.scene.getObjectByName('RightHand')!.add(new Mesh(new BoxGeometry(0.1, 0.1, 1.4)));
    const holds = (model, profile?) =>
      Boolean(play(model, profile).instantiate().root.getObjectByName('KnightSword'));
    expect([holds(bare), holds(fighter), holds(armed), holds(knight)]).toEqual([true, false, false, false]);
    expect([holds(bare, { weapon: false }), holds(fighter, { weapon: true })]).toEqual([false, true]);
  });
});
