import * as library from 'three-animator';
import { loadCharacter, parseProfile, prepareCharacter } from 'three-animator/character';
import { describe, expect, it } from 'vitest';
import { readRecording, writeRecording } from '../../src/inspector/session/recordingFile.js';
import {
  bonePositions,
  bytesOf,
  COMBO,
  createKnight,
  describeCharacter,
  describeRecording,
  describeState,
  jsonOf,
  play,
  replay,
  textOf,
  TOUR,
} from './observe.js';

const expected = jsonOf('0.1.0/expected.json');
const controllerText = textOf('0.1.0/controller.json');
const toTheMillimetre = (metres: number[]) => metres.map((each) => expect.closeTo(each, 3));

describe('controllers of 0.1.0', () => {
  it.each(['controller.json', 'hero.controller.json'])('writes %s back as it read it', (file) => {
    const controller = library.parseController(textOf(`0.1.0/${file}`));
    expect(JSON.parse(JSON.stringify(controller))).toEqual(jsonOf(`0.1.0/${file}`));
  });

  it('plays to the same trace, state and pose', async () => {
    const animator = await createKnight(library, controllerText);
    expect(play(animator, 330, TOUR)).toEqual(expected.controller.trace);
    expect(describeState(animator)).toEqual(expected.controller.state);
    expect(bonePositions(animator)).toEqual(toTheMillimetre(expected.controller.bones));
  });

  it("plays the hero's combo to the same trace", async () => {
    const animator = await createKnight(library, textOf('0.1.0/hero.controller.json'));
    expect(play(animator, 120, COMBO)).toEqual(expected.hero.trace);
  });
});

describe.each(Object.entries<any>(expected.snapshots))('the snapshot "%s" of 0.1.0', (name, then) => {
  const snapshot = jsonOf(`0.1.0/snapshots/${name}.json`);
  const same = { ...then, bones: toTheMillimetre(then.bones) };

  it('restores the same state and pose, and plays on to the same trace', async () => {
    expect(replay(await createKnight(library, controllerText), snapshot)).toEqual(same);
  });

  it("loses nothing when it is saved again in today's format", async () => {
    const animator = await createKnight(library, controllerText);
    animator.restore(snapshot);
    const resaved = JSON.parse(JSON.stringify(animator.snapshot()));
    expect(replay(await createKnight(library, controllerText), resaved)).toEqual(same);
  });
});

it('opens a recording of 0.1.0 with every frame and line, and saves it whole', () => {
  const recording = readRecording(textOf('0.1.0/recording.json'));
  expect(describeRecording(library, recording)).toEqual(expected.recording);
  expect(describeRecording(library, readRecording(writeRecording(recording)))).toEqual(expected.recording);
});

it('applies a profile of 0.1.0 to the model that it was made for', async () => {
  const model = await loadCharacter({ name: 'knight.glb', data: bytesOf('0.1.0/knight.glb') });
  const profile = parseProfile(textOf('0.1.0/knight.profile.json'));
  expect(model.id).toBe(profile.id);
  expect(describeCharacter(prepareCharacter(model, { profile }))).toEqual(expected.profile);
});
