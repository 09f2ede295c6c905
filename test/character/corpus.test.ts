import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { Vector3 } from 'three';
import { loadCharacter, prepareCharacter, type Character } from 'three-animator/character';
import { afterAll, describe, expect, it } from 'vitest';
import { Game } from '../../src/demo/game/rules/Game.js';
import { playRound } from '../demo/game/playRound.js';
import { corpusPath, hasCorpus } from '../support/corpus.js';
import { Actor, fractions, knight, limbDegrees, plantedSpeed } from './support/Actor.js';

const FOX = [null, 'Survey', 'Walk', 'Run', null, null];

/** The mask bone of a humanoid, then the own clips for idle, walk, run, attack and wave. */
const EXPECTED: Record<string, (string | null)[]> = {
  'Knight.glb': ['spine', 'Idle', 'Walking_A', 'Running_A', '1H_Melee_Attack_Chop', null],
  'AnimationLibrary_Godot_Standard.gltf': [
    'DEF-spine001',
    'Idle_Loop',
    'Walk_Loop',
    'Jog_Fwd_Loop',
    'Sword_Attack',
    null,
  ],
  'Astronaut_FinnTheFrog-transformed.glb': ['Abdomen', 'Idle', 'Walk', 'Run', 'Punch', 'Wave'],
  'RobotExpressive.glb': ['Abdomen', 'Idle', 'Walking', 'Running', 'Punch', 'Wave'],
  'character-soldier.glb': ['torso', 'idle', 'walk', 'sprint', 'attack-melee-right', null],
  'human-male.glb': ['spine_01', null, null, null, null, null],
  'human-addon-animations.glb': [
    'spine_01',
    'Idle Listening',
    null,
    'Run Anime',
    'Fighting Right Jab',
    'Greeting',
  ],
  'Fox.glb': FOX,
  'Fox.gltf': FOX,
  'Fox-ktx2.glb': FOX,
  'Fox-meshopt.glb': FOX,
  'RiggedFigure.glb': ['Node11', null, null, null, null, null],
  'InterpolationTest.gltf': [null, 'Step Scale', null, null, null, null],
  'AnimatedMorphCube.glb': [null, 'Square', null, null, null, null],
  'RecursiveSkeletons.glb': [null, 'Track0', null, null, null, null],
};
const MAIN_ROLES = ['idle', 'walk', 'run', 'attack', 'wave'] as const;

const files = hasCorpus
  ? readdirSync(corpusPath(''), { recursive: true, encoding: 'utf8' })
      .filter((file) => /\.(glb|gltf|vrm)$/i.test(file))
      .sort()
  : [];
const prepared = async (file: string) =>
  prepareCharacter(await loadCharacter(corpusPath(file)), { donor: knight });
const buildOf = (character: Character) => ({ ...character, hitAt: character.hit, walkSpeed: 1, runSpeed: 3 });

/** Plays 15 seconds of a round as this character. */
function play(character: Character) {
  const game = new Game(buildOf(character), buildOf(prepareCharacter(knight)), 1);
  const body = character.instantiate();
  game.hero.animator.bind(body.root, body.clips, body);
  const handsAtHits: Vector3[] = [];
  game.hero.animator.on('hit', () => handsAtHits.push(body.hand.getWorldPosition(new Vector3())));
  return { score: playRound(game, { seconds: 15 }).score, handsAtHits };
}

describe.skipIf(!hasCorpus)('real characters', () => {
  const rows: string[] = [];
  afterAll(() => console.info(rows.join('\n')));

  it.each(files)('%s loads, stands on the ground and scores', async (file) => {
    const character = await prepared(file);
    const own = MAIN_ROLES.map((role) => character.roles[role]);
    expect([character.humanoid ? character.maskBone : null, ...own]).toEqual(EXPECTED[basename(file)]);
    expect(character.warnings).toEqual([]);

    const { min, max } = new Actor(character).pose('Idle', 0).withoutArms().bounds();
    expect(Math.abs(min.y)).toBeLessThan(0.02);
    expect(Math.abs(max.y - 1.6)).toBeLessThan(0.06);

    const { score, handsAtHits } = play(character);
    expect(score).toBeGreaterThan(0);
    for (const hand of handsAtHits) expect(hand.length()).toBeLessThan(3);

    const planted = character.strides.run ? plantedSpeed(new Actor(character), 'Run') : undefined;
    if (planted !== undefined) expect(Math.abs(planted / 3 - 1)).toBeLessThan(0.3);
    const borrowed = MAIN_ROLES.map((role) => character.borrowed.find((each) => each.role === role)?.kind);
    const cells = [
      file,
      character.model.clips.length,
      ...own.map((clip, index) => (clip ? `\`${clip}\`` : borrowed[index])),
      character.hit,
      planted?.toFixed(1),
    ];
    rows.push(`| ${cells.join(' | ')} |`);
  });

  it.each([
    'mesh2motion-human/human-male.glb',
    'rigged-figure/RiggedFigure.glb',
    'kaykit-knight/Knight.glb',
    'quaternius-library/AnimationLibrary_Godot_Standard.gltf',
    'robot-expressive/RobotExpressive.glb',
  ])("%s follows the knight's limbs within 5°", async (file) => {
    const profile = { roles: { run: null, attack: null } };
    const actor = new Actor(
      prepareCharacter(await loadCharacter(corpusPath(file)), { donor: knight, profile }),
    );
    const source = new Actor(prepareCharacter(knight, { height: 'own' }));
    const angles = ['Run', 'Attack'].flatMap((clip) =>
      fractions(16).map((at) => limbDegrees(source.pose(clip, at), actor.pose(clip, at))),
    );
    expect(Math.max(...angles)).toBeLessThan(5);
    rows.push(`${file}: limbs within ${Math.max(...angles).toFixed(1)}°`);
  });

  it('keeps a borrowed swing and walk on the ground', async () => {
    const actor = new Actor(await prepared('mesh2motion-human/human-male.glb'));
    const gaps = ['Walk', 'Attack'].flatMap((clip) =>
      fractions(12).map((at) => Math.abs(actor.pose(clip, at).bounds().min.y)),
    );
    expect(Math.max(...gaps)).toBeLessThan(0.03);
  });

  it('merges a body and its clips, together or one after the other', async () => {
    const [body, clips] = ['human-male.glb', 'human-addon-animations.glb'].map((file) =>
      corpusPath(`mesh2motion-human/${file}`),
    );
    for (const model of [
      await loadCharacter([clips, body]),
      await loadCharacter(clips, { onto: await loadCharacter(body) }),
    ]) {
      expect([model.name, model.clips.length, model.warnings]).toEqual(['human-male', 37, []]);
    }
  });

  it('names a missing picture', async () => {
    const data = readFileSync(corpusPath('kenney-soldier/character-soldier.glb'));
    expect((await loadCharacter({ name: 'soldier.glb', data })).warnings).toEqual([
      expect.stringContaining('"Textures/colormap.png"'),
    ]);
  });

  it('leaves one weapon in each hand', async () => {
    expect((await prepared('kaykit-knight/Knight.glb')).hidden).toEqual([
      '1H_Sword_Offhand',
      'Rectangle_Shield',
      'Round_Shield',
      'Spike_Shield',
      '2H_Sword',
    ]);
  });
});
