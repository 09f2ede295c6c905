import { MathUtils, Vector3 } from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { loadCharacter, prepareCharacter } from 'three-animator/character';
import { describe, expect, it } from 'vitest';
import { knight as knightSource } from '../../../models/source/knight/knight.js';
import { meadowGround } from '../../../src/demo/game/events/meadow/Meadow.js';
import { normalAt } from '../../../src/demo/game/view/layOnGround.js';
import { Hero } from '../../../src/demo/hero/Hero.js';
import { createModifiers, Gaze } from '../../../src/demo/hero/heroIK.js';
import { knight } from '../../character/support/Actor.js';
import { Puppet } from '../../models/Puppet.js';
import { corpusPath, hasCorpus } from '../../support/corpus.js';
import { KNIGHT } from '../game/createGame.js';

const STEP = 1 / 120;
const MEADOW = { height: meadowGround, normal: (spot) => normalAt(meadowGround, spot) };
const { scene } = (await Puppet.load(knightSource)).gltf;
const bearing = ({ x, z }: Vector3) => MathUtils.radToDeg(Math.atan2(x, z));

function setUp(character, root, terrain?) {
  const hero = new Hero(character);
  const gaze = new Gaze();
  hero.bind(root, character);
  const modifiers = createModifiers(root, character, gaze, terrain);
  for (const modifier of modifiers) hero.animator.addModifier(modifier);
  const bone = (name: string) => root.getObjectByName(character.boneMap?.[name] ?? name);
  return { hero, gaze, bone, modifiers };
}

async function prepared(...files: string[]) {
  const character = prepareCharacter(await loadCharacter(files.map(corpusPath)), { donor: knight });
  return { ...character, hitAt: character.hit, walkSpeed: 1, runSpeed: 3 };
}

it("stands both of the knight's soles on the side of a hollow", () => {
  const gaps = (terrain?) => {
    const root = clone(scene);
    const spot = { x: 2.6, z: 4.3 };
    root.position.set(spot.x, meadowGround(spot), spot.z);
    const { hero, bone } = setUp(KNIGHT, root, terrain);
    hero.step(STEP, { x: 0, z: 0 });
    const soles = ['LeftFoot', 'RightFoot'].map((foot) => bone(foot).localToWorld(new Vector3(0, -0.12, 0)));
    return soles.map((sole) => Math.abs(sole.y - meadowGround(sole)));
  };
  expect(Math.min(...gaps())).toBeGreaterThan(0.04);
  expect(Math.max(...gaps(MEADOW))).toBeLessThan(0.01);
});

it('turns his head to a ball, across to the next without a jump, and back', () => {
  const { hero, gaze, bone } = setUp(KNIGHT, clone(scene));
  const bearings: number[] = [];
  const watch = (point: Vector3 | null) => {
    for (let step = 0; step < 90; step++) {
      gaze.step(STEP, point);
      hero.step(STEP, { x: 0, z: 0 });
      bearings.push(bearing(bone('Head').getWorldDirection(new Vector3())));
    }
    return bearings.at(-1);
  };
  expect(watch(new Vector3(3, 1.1, 3))).toBeCloseTo(45, 0);
  expect(watch(new Vector3(-3, 1.1, 3))).toBeCloseTo(-45, 0);
  expect(Math.abs(watch(null))).toBeLessThan(8);
  expect(Math.max(...bearings.slice(1).map((each, i) => Math.abs(each - bearings[i])))).toBeLessThan(8);
});

describe.skipIf(!hasCorpus)('real characters', () => {
  it('has human-male punch straight ahead while he runs', async () => {
    const character = await prepared(
      'mesh2motion-human/human-male.glb',
      'mesh2motion-human/human-addon-animations.glb',
    );
    const bearingAtHit = (z: number, runSteps: number) => {
      const body = character.instantiate();
      const { hero } = setUp(character, body.root);
      let degrees = NaN;
      hero.onHit(() => (degrees = bearing(body.hand.getWorldPosition(new Vector3()))));
      for (let step = 0; step < runSteps + 60; step++)
        hero.step(STEP, { x: 0, z, attack: step === runSteps });
      return degrees;
    };
    const running = [60, 75, 90, 105].map((steps) => bearingAtHit(1, steps));
    console.info('human-male punches at', bearingAtHit(0, 60), 'standing, and running at', running);
    for (const degrees of running) expect(Math.abs(degrees)).toBeLessThan(15);
  });

  it.each([
    ['kaykit-knight/Knight.glb', 2],
    ['mesh2motion-human/human-male.glb', 2],
    ['robot-expressive/RobotExpressive.glb', 1],
    ['kenney-soldier/character-soldier.glb', 1],
    ['fox/Fox.glb', 0],
  ])('gives %s the %d modifiers that it has the bones for, and they run', async (file, count) => {
    const character = await prepared(file);
    const { hero, gaze, modifiers } = setUp(character, character.instantiate().root, MEADOW);
    gaze.step(1, new Vector3(2, 1, 2));
    hero.step(0.1, { x: 1, z: 0 });
    expect(modifiers).toHaveLength(count);
  });
});
