import fc from 'fast-check';
import {
  AnimationMixer,
  AnimationUtils,
  BooleanKeyframeTrack,
  BoxGeometry,
  Euler,
  Mesh,
  MeshBasicMaterial,
  NumberKeyframeTrack,
  Quaternion,
  QuaternionKeyframeTrack,
  StringKeyframeTrack,
  VectorKeyframeTrack,
} from 'three';
import { describe, expect, it } from 'vitest';
import { Animator, defineController } from 'three-animator';
import { clip, degreesBetween, figure, move, pitch, turn } from '../support/figure.js';

const layer = (name, clips, more = {}) => ({
  name,
  states: Object.fromEntries(clips.map((each) => [each, { clip: each }])),
  ...more,
});
const animate = (root, clips, ...layers): Animator =>
  new Animator(root, clips, defineController({ layers } as any));
const mesh = (material = new MeshBasicMaterial()) =>
  Object.assign(new Mesh(new BoxGeometry(), material), { name: 'M', mood: 'calm' });

describe('against an AnimationMixer', () => {
  const between = (min, max) => fc.integer({ min: min * 1000, max: max * 1000 }).map((n) => n / 1000);
  const triple = fc.tuple(between(-3, 3), between(-3, 3), between(-3, 3));
  const keys = fc.tuple(triple, triple, triple);
  const randomClip = (name, points) =>
    clip(
      name,
      move('Arm', points),
      new QuaternionKeyframeTrack(
        'Arm.quaternion',
        [0, 0.3, 1],
        points.flatMap((angles) => new Quaternion().setFromEuler(new Euler(...angles)).toArray()),
      ),
    );

  it('a blend under an additive layer is within 0.01°, however far apart the rotations are', () => {
    const property = fc.property(
      keys,
      keys,
      keys,
      between(0.01, 0.99),
      between(0, 1),
      (a, b, c, t, weight) => {
        const clips = [randomClip('A', a), randomClip('B', b), randomClip('C', c)];
        const [ours, theirs] = [figure(), figure()];
        const top = layer('Top', ['C'], { mode: 'additive', weight });
        const children = [
          { clip: 'A', weight: 1 - t },
          { clip: 'B', weight: t },
        ];
        const base = { name: 'Base', states: { S: { blend: { normalize: true, children } } } };
        const animator = animate(ours.root, clips, base, top);
        animator.update(t);

        const mixer = new AnimationMixer(theirs.root);
        mixer.clipAction(clips[0]).play().weight = 1 - t;
        mixer.clipAction(clips[1]).play().weight = t;
        mixer.clipAction(AnimationUtils.makeClipAdditive(clips[2].clone())).play().weight = weight;
        mixer.update(t);
        expect(degreesBetween(ours.Arm.quaternion, theirs.Arm.quaternion)).toBeLessThan(0.01);
        expect(ours.Arm.position.distanceTo(theirs.Arm.position)).toBeLessThan(1e-5);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

describe('booleans and strings', () => {
  it('change in the middle of a fade, and come back if the caller changes them', () => {
    const body = mesh();
    const tracks = [
      new BooleanKeyframeTrack('M.visible', [0], [false]),
      new StringKeyframeTrack('M.mood', [0], ['cross']),
    ];
    const animator = animate(body, [clip('A'), clip('B', ...tracks)], layer('Base', ['A', 'B']));
    animator.crossFade('Base.B', { duration: 1 });
    animator.update(0.49);
    expect([body.visible, body.mood]).toEqual([true, 'calm']);
    animator.update(0.02);
    expect([body.visible, body.mood]).toEqual([false, 'cross']);
    Object.assign(body, { visible: true, mood: 'smug' });
    animator.update(0);
    expect([body.visible, body.mood]).toEqual([false, 'cross']);
  });
});

describe('two track names for one property', () => {
  it('fade into and override each other, for a bone by name and by uuid', () => {
    const { root, Arm } = figure();
    const clips = [clip('A', turn('Arm', [20])), clip('B', turn(Arm.uuid, [60]))];
    const top = layer('Top', ['B'], { weight: 0 });
    const animator = animate(root, clips, layer('Base', ['A', 'B']), top);
    expect(pitch(Arm)).toBe(20);
    animator.crossFade('Base.B', { duration: 1 });
    animator.update(0.25);
    expect(pitch(Arm)).toBe(30);
    animator.setLayerWeight('Top', 1);
    animator.update(0);
    expect(pitch(Arm)).toBe(60);
    expect(animator.inspect().unboundTracks).toEqual([]);
  });

  it.each([
    ['morphTargetInfluences', [0.25, 0.25], 'morphTargetInfluences[1]', [0, 0.5]],
    ['position', [2, 2, 2], 'position[y]', [0, 0.5, 0]],
  ])('each show while the other rests: %s and a part of it', (whole, all, part, one) => {
    const body = Object.assign(mesh(), { morphTargetInfluences: [0, 0], morphTargetDictionary: {} });
    const clips = [
      clip('Whole', new VectorKeyframeTrack(`M.${whole}`, [0], all)),
      clip('Part', new NumberKeyframeTrack(`M.${part}`, [0], [0.5])),
    ];
    const animator = animate(body, clips, layer('Base', ['Whole', 'Part']));
    for (const [state, expected] of [
      ['Part', one],
      ['Whole', all],
      ['Part', one],
    ] as const) {
      animator.play(`Base.${state}`);
      animator.update(0.1);
      expect([...body[whole]]).toEqual(expected);
    }
  });
});

describe('clones', () => {
  it('keep their own poses', () => {
    const clips = [clip('A', turn('Arm', [20])), clip('B', turn('Leg', [60]))];
    const controller = defineController({ layers: [layer('Base', ['A', 'B'])] } as any);
    const bodies = [figure(), figure()];
    const animators = bodies.map(({ root }): Animator => new Animator(root, clips, controller));
    animators[1].play('Base.B');
    for (const animator of animators) animator.update(0.1);
    expect(bodies.map(({ Arm, Leg }) => [pitch(Arm), pitch(Leg)])).toEqual([
      [20, 0],
      [0, 60],
    ]);
  });

  it("do not undo each other's work on a material that they share", () => {
    const material = new MeshBasicMaterial();
    const clips = [clip('A'), clip('B', new NumberKeyframeTrack('M.material.opacity', [0], [0.5]))];
    const [one, other] = [0, 1].map(() => animate(mesh(material), clips, layer('Base', ['A', 'B'])));
    one.play('Base.B');
    const { version } = material;
    one.update(0.1);
    other.update(0.1);
    expect([material.opacity, material.version]).toEqual([0.5, version]);
  });
});
