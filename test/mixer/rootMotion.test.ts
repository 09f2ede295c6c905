import { Group, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { Animator, defineController } from 'three-animator';
import { hasCorpus } from '../support/corpus.js';
import { clip, figure, move, pitch, turn, X, Y } from '../support/figure.js';
import { loadRaw, QUATERNIUS } from '../support/realCharacters.js';
import { FRAME_RATES, play } from '../support/trace.js';

const arc = Array.from({ length: 31 }, (_, i) => (i / 30) * (Math.PI / 2));
const clips = [
  clip('Still', turn('Arm', [0, 30])),
  clip(
    'Walk',
    move('Hips', [
      [0, 1, 0],
      [0, 1.5, 1.5],
      [0, 1, 2],
    ]),
  ),
  clip(
    'Side',
    move('Hips', [
      [0, 1, 0],
      [4, 1, 0],
    ]),
  ),
  clip(
    'Flip',
    move('Hips', [
      [0, 1, 0],
      [0, 1, 1],
    ]),
    turn('Hips', [0, 90, 180, 270, 360], X),
  ),
  // A quarter of a circle of radius 1, facing along it.
  clip(
    'Curve',
    move(
      'Hips',
      arc.map((a) => [1 - Math.cos(a), 1, Math.sin(a)]),
    ),
    turn('Hips', [0, 90], Y),
  ),
];

function walk(
  states,
  fps,
  seconds,
  { inputs = {}, rootMotion = true as any, root = figure().root, from = clips } = {},
) {
  const controller = defineController({
    parameters: { x: { type: 'float', default: 0.5 } },
    layers: [{ name: 'L', states }],
  });
  const animator = new Animator(root, from, controller, { rootMotion });
  animator.observe(({ type }) => type === 'step' && animator.rootMotion.applyTo(root), { steps: true });
  play(animator, fps, seconds, inputs);
  return root;
}

const near = (values, digits = 4) => values.map((value) => expect.closeTo(value, digits));

describe.each(FRAME_RATES)('root motion at %f fps', (fps) => {
  it('crosses loop seams, and leaves only the rise in the pose', () => {
    const root = walk({ S: { clip: 'Walk' } }, fps, 2.5);
    expect([...root.position]).toEqual(near([0, 0, 5.5]));
    expect([...root.children[0].position]).toEqual(near([0, 1.5, 0]));
  });

  it('goes back in reverse, and stops with a one-shot', () => {
    expect(walk({ S: { clip: 'Walk', speed: -1 } }, fps, 1.5).position.z).toBeCloseTo(-2.5, 6);
    expect(walk({ S: { clip: 'Walk', loop: false } }, fps, 3).position.z).toBeCloseTo(2, 6);
  });

  it('waits while an offset one-shot holds its end frame, and stops where its state does', () => {
    const blend = { by: 'x', children: [{ clip: 'Side', offset: 0.25, at: 0 }] };
    const states = { S: { blend, loop: false, speed: -1 } };
    expect(walk(states, fps, 0.25).position.x).toBeCloseTo(0, 6);
    expect(walk(states, fps, 3).position.x).toBeCloseTo(-3, 6);
  });

  it('follows the weights of a blend and of a fade', () => {
    const blend = {
      by: 'x',
      children: [
        { clip: 'Walk', at: 0 },
        { clip: 'Side', at: 1 },
      ],
    };
    expect([...walk({ S: { blend } }, fps, 2).position]).toEqual(near([4, 0, 2]));
    const inputs = { 0.3: (animator) => animator.crossFade('L.Side', { duration: 0.5 }) };
    const faded = walk({ Still: { clip: 'Still' }, Side: { clip: 'Side' } }, fps, 1.3, { inputs });
    expect(faded.position.x).toBeCloseTo(4 * (0.25 + 0.5), 5);
  });

  it('turns, and walks a curve', () => {
    const root = walk({ S: { clip: 'Curve' } }, fps, 2);
    expect([...root.position]).toEqual(near([2, 0, 0], 3));
    expect([...root.getWorldDirection(new Vector3())]).toEqual(near([0, 0, -1]));
    expect([...root.children[0].quaternion]).toEqual(near([0, 0, 0, 1]));
  });
});

describe('root motion', () => {
  it('is off by default, and can only strip', () => {
    const authored = walk({ S: { clip: 'Walk' } }, 60, 0.5, { rootMotion: false });
    expect([authored.position.z, authored.children[0].position.z]).toEqual(near([0, 1.5]));
    const stripped = walk({ S: { clip: 'Walk' } }, 60, 0.5, { rootMotion: { stripOnly: true } });
    expect([stripped.position.z, stripped.children[0].position.z]).toEqual([0, 0]);
  });

  it('leaves a somersault in the pose, and the turn if asked', () => {
    const flipping = walk({ S: { clip: 'Flip' } }, 60, 1.125);
    expect([flipping.position.z, flipping.rotation.y, pitch(flipping.children[0])]).toEqual(
      near([1.125, 0, 45]),
    );
    const curving = walk({ S: { clip: 'Curve' } }, 60, 0.5, { rootMotion: { turn: false } });
    expect([curving.rotation.y, curving.children[0].rotation.y]).toEqual(near([0, Math.PI / 4], 3));
  });

  it('measures in the space of the root, under a scaled and tipped armature', () => {
    const armature = figure().root.rotateX(Math.PI / 2);
    armature.scale.setScalar(0.01);
    const from = [
      clip(
        'Go',
        move('Hips', [
          [0, 0, -100],
          [0, 300, -100],
        ]),
      ),
    ];
    const root = walk({ S: { clip: 'Go' } }, 60, 1, { root: new Group().add(armature), from });
    expect([...root.position]).toEqual(near([0, 0, 3]));
  });

  it('leaves the root for the caller to place, and refuses clips that carry the root itself away', () => {
    const root = Object.assign(figure().root, { name: 'Armature' });
    const from = [
      clip('Stay', move('Armature', [[0, 0, 0]])),
      clip(
        'Go',
        move('Armature', [
          [0, 0, 0],
          [1, 0, 0],
        ]),
      ),
    ];
    walk({ S: { clip: 'Stay' } }, 60, 1, { root, from, inputs: { 0.5: () => root.translateX(5) } });
    expect(root.position.x).toBe(5);
    expect(() => walk({ S: { clip: 'Go' } }, 60, 1, { root, from })).toThrow(/move the root itself/);
  });

  it('keeps the travel of an update in which a callback rebinds', () => {
    const root = figure().root;
    const rebind = (animator) =>
      animator.once('half', () => animator.bind(root, clips, { rootMotion: true }));
    walk({ S: { clip: 'Side', events: [{ name: 'half', at: 0.5 }] } }, 1, 1, { root, inputs: { 0: rebind } });
    expect(root.position.x).toBeCloseTo(4);
  });

  it('names a wrong bone or option', () => {
    const states = { S: { clip: 'Walk' } };
    expect(() => walk(states, 1, 1, { rootMotion: { bone: 'Hip' } })).toThrow(
      /Unknown bone "Hip". Did you mean "Hips"/,
    );
    expect(() => walk(states, 1, 1, { rootMotion: { strip: true } })).toThrow(/Unknown key "strip"/);
  });

  it.skipIf(!hasCorpus)('carries Roll_RM 4.99 units at any frame rate', async () => {
    const { clips: from, copy } = await loadRaw(QUATERNIUS);
    for (const fps of FRAME_RATES) {
      const root = walk({ S: { clip: 'Roll_RM', loop: false } }, fps, 3, { root: copy(), from });
      expect(root.position.length()).toBeCloseTo(4.99, 2);
    }
  });
});
