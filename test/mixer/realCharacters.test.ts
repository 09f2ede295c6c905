import { AnimationMixer } from 'three';
import { describe, expect, it } from 'vitest';
import { Animator, defineController } from 'three-animator';
import { corpusPath, hasCorpus } from '../support/corpus.js';
import { degreesBetween, nodesOf } from '../support/figure.js';
import { ANIMATED_FILES, KAYKIT, KNIGHT, loadRaw, QUATERNIUS } from '../support/realCharacters.js';

/** The largest difference between two copies of a scene: in degrees, and in any other number. */
function difference(a, b) {
  const others = nodesOf(b);
  const numbers = (node) => [...node.position, ...node.scale, ...(node.morphTargetInfluences ?? [])];
  let [degrees, units] = [0, 0];
  nodesOf(a).forEach((node, i) => {
    degrees = Math.max(degrees, degreesBetween(node.quaternion, others[i].quaternion));
    const theirs = numbers(others[i]);
    units = Math.max(
      units,
      ...numbers(node).map((n, j) => Math.abs(n - theirs[j]) / Math.max(1, Math.abs(n))),
    );
  });
  return { degrees, units };
}

function expectSame(ours, theirs, what) {
  const { degrees, units } = difference(ours, theirs);
  expect(degrees, what).toBeLessThan(0.1);
  expect(units, what).toBeLessThan(1e-4);
}

/** Poses with a plain mixer; each entry is [clip, fraction, weight]. */
function mix(root, entries, check) {
  const mixer = new AnimationMixer(root);
  for (const [clip, fraction, weight] of entries) {
    Object.assign(mixer.clipAction(clip).play(), { time: fraction * clip.duration, weight });
  }
  mixer.update(0);
  check();
  mixer.stopAllAction();
}

async function compareEveryClip(path) {
  const { clips, copy } = await loadRaw(path);
  const [ours, theirs] = [copy(), copy()];
  const states = Object.fromEntries(clips.map(({ name }, i) => [`S${i}`, { clip: name }]));
  const animator = new Animator(ours, clips, defineController({ layers: [{ name: 'L', states }] }));
  expect(clips.length).toBeGreaterThan(0);
  clips.forEach((clip, i) => {
    for (const fraction of [0, 0.137, 0.5, 0.861]) {
      animator.play(`L.S${i}`, fraction);
      mix(theirs, [[clip, fraction, 1]], () => expectSame(ours, theirs, `${clip.name} at ${fraction}`));
    }
  });
}

async function compareBlend(path, names) {
  const { clips, copy } = await loadRaw(path);
  const [ours, theirs] = [copy(), copy()];
  const blend = { by: 'x', children: names.map((clip, at) => ({ clip, at })) };
  const controller = defineController({
    parameters: { x: { type: 'float' } },
    layers: [{ name: 'L', states: { S: { blend } } }],
  });
  const animator = new Animator(ours, clips, controller);
  const [a, b] = names.map((name) => clips.find((clip) => clip.name === name));
  for (const x of [0.2, 0.5, 0.75]) {
    animator.set('x', x);
    animator.update(0.11);
    const { at } = animator.inspect().layers[0].playheads[0];
    mix(
      theirs,
      [
        [a, at, 1 - x],
        [b, at, x],
      ],
      () => expectSame(ours, theirs, `blend at ${x}`),
    );
  }
}

describe('against a plain AnimationMixer', () => {
  it('poses every clip of the knight within 0.1°', () => compareEveryClip(KNIGHT));
  it('blends the knight within 0.1°', () => compareBlend(KNIGHT, ['Walk', 'Run']));

  describe.skipIf(!hasCorpus)('on real characters', () => {
    it.each(ANIMATED_FILES)('poses every clip of %s within 0.1°', (file) =>
      compareEveryClip(corpusPath(file)),
    );

    it('blends within 0.1°', async () => {
      await compareBlend(KAYKIT, ['Walking_A', 'Running_A']);
      await compareBlend(QUATERNIUS, ['Walk_Loop', 'Jog_Fwd_Loop']);
    });

    it('adds cubic-spline clips', async () => {
      const { clips, copy } = await loadRaw(corpusPath('interpolation-test/InterpolationTest.gltf'));
      const splines = clips.filter(({ name }) => /cubic/i.test(name));
      expect(splines).toHaveLength(3);
      for (const clip of splines) {
        // A clip's differences, added to its own first frame, are the clip again.
        const first = { name: 'First', states: { S: { clip: clip.name, speed: 0 } } };
        const rest = { name: 'Rest', mode: 'additive', states: { S: { clip: clip.name } } } as const;
        const [ours, theirs] = [copy(), copy()];
        new Animator(ours, clips, defineController({ layers: [first, rest] })).update(0.37 * clip.duration);
        mix(theirs, [[clip, 0.37, 1]], () => expectSame(ours, theirs, clip.name));
      }
    });
  });
});
