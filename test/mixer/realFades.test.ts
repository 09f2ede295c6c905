import { describe, expect, it } from 'vitest';
import { Animator, defineController } from 'three-animator';
import { hasCorpus } from '../support/corpus.js';
import { nodesOf } from '../support/figure.js';
import { KAYKIT, KNIGHT, loadRaw, QUATERNIUS } from '../support/realCharacters.js';

/** The most that any bone turns in a millisecond, over fades both ways between each of `wild` and each other clip. */
async function sweep(path, wild: string[], tame: string[]) {
  const { clips, copy } = await loadRaw(path);
  const root = copy();
  const names = [...wild, ...tame];
  const states = Object.fromEntries(
    names.map((clip, i) => [`S${i}`, { clip, loop: /Loop|Run|Spinning/.test(clip) }]),
  );
  const animator: Animator = new Animator(root, clips, defineController({ layers: [{ name: 'L', states }] }));
  const bones = nodesOf(root).filter(({ isBone }) => isBone);
  let worst = { degrees: 0, where: '' };
  const fade = (from, to, at) => {
    animator.play(`L.S${from}`, at);
    animator.update(0);
    animator.crossFade(`L.S${to}`, { offset: (at * 3) % 1, restart: true });
    const before = bones.map(({ quaternion }) => quaternion.clone().normalize());
    for (let ms = 0; ms < 205; ms++) {
      animator.update(0.001);
      bones.forEach(({ quaternion, name }, i) => {
        const cosine = Math.abs(before[i].dot(quaternion)) / quaternion.length();
        const degrees = (360 / Math.PI) * Math.acos(Math.min(cosine, 1));
        if (degrees > worst.degrees)
          worst = { degrees, where: `${name}, from ${names[from]} at ${at} to ${names[to]}` };
        before[i].copy(quaternion).normalize();
      });
    }
  };
  for (let a = 0; a < wild.length; a++) {
    for (let b = a; b < names.length; b++) {
      for (let tenth = 0; tenth < 10; tenth++) {
        fade(a, b, tenth / 10);
        fade(b, a, tenth / 10);
      }
    }
  }
  return worst;
}

describe('no bone turns 10° in a millisecond of a fade', () => {
  it("between the knight's rolls, spins and gaits", async () => {
    const { degrees, where } = await sweep(KNIGHT, ['Roll', 'Spin'], ['Run', 'KnockBack']);
    expect(degrees, where).toBeLessThan(10);
  });

  it.skipIf(!hasCorpus).each([
    [QUATERNIUS, ['Roll', 'Sword_Attack'], ['Jog_Fwd_Loop', 'Death01', 'Swim_Fwd_Loop']],
    [KAYKIT, ['2H_Melee_Attack_Spinning', '2H_Melee_Attack_Spin'], ['Running_A', 'Death_B', 'Dodge_Left']],
  ])('on %s', async (path, wild, tame) => {
    const { degrees, where } = await sweep(path, wild, tame);
    expect(degrees, where).toBeLessThan(10);
  });
});
