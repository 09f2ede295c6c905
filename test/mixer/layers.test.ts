import {
  AnimationClip,
  BooleanKeyframeTrack,
  BoxGeometry,
  ColorKeyframeTrack,
  InterpolateDiscrete,
  InterpolateSmooth,
  Mesh,
  MeshBasicMaterial,
  NumberKeyframeTrack,
  StringKeyframeTrack,
} from 'three';
import { describe, expect, it } from 'vitest';
import { Animator, defineController, StateEvent } from 'three-animator';
import { listClips, preview } from 'three-animator/tools';
import { clip, figure, move, pitch, poseOf, turn } from '../support/figure.js';
import { FRAME_RATES, play } from '../support/trace.js';

const all = (degrees) => ['Hips', 'Leg', 'Spine', 'Arm', 'Hand'].map((bone) => turn(bone, degrees));
const clips = [
  clip('Ten', ...all([10])),
  clip('Fifty', ...all([50])),
  clip('Zero', ...all([0])),
  clip('Sweep', ...all([0, 80])),
  clip('ArmOnly', turn('Arm', [70])),
  clip(
    'Nod',
    turn('Spine', [20, 50]),
    move('Hips', [
      [0, 5, 0],
      [2, 5, 0],
    ]),
  ),
];
const parameters = { amount: { type: 'float', default: 0.5 } };
const layer = (name, clipName, more = {}) => ({
  name,
  states: { S: { clip: clipName }, Empty: {} },
  ...more,
});

function animate(layers, options = {}) {
  const body = figure();
  const animator: Animator = new Animator(
    body.root,
    clips,
    defineController({ parameters, layers } as any),
    options,
  );
  const pitches = () => [body.Hips, body.Leg, body.Spine, body.Arm, body.Hand].map(pitch);
  return { ...body, animator, pitches };
}

describe('layers', () => {
  it.each([
    ['a mask', 'Fifty', { mask: { include: ['Spine'] } }, [10, 10, 50, 50, 50]],
    ['exclusion', 'Fifty', { mask: { include: ['Spine', 'Hand'], exclude: ['Arm'] } }, [10, 10, 50, 10, 50]],
    ['exclusion alone', 'Fifty', { mask: { exclude: ['Spine'] } }, [50, 50, 10, 10, 10]],
    ['a weight outside', 'Fifty', { mask: { include: ['Arm'], outside: 'amount' } }, [30, 30, 30, 50, 50]],
    [
      'a driven weight',
      'Fifty',
      { weight: 'amount', mask: { include: ['Arm'], outside: 0.5 } },
      [20, 20, 20, 30, 30],
    ],
    ['missing tracks', 'ArmOnly', {}, [10, 10, 10, 70, 10]],
    ['tracks that stay at rest', 'Zero', { mask: { include: ['Arm'] } }, [10, 10, 10, 0, 0]],
    ['an empty state', 'Fifty', { initial: 'Empty' }, [10, 10, 10, 10, 10]],
  ])('override bone by bone with %s, from the constructor on', (_, upper, more, expected) => {
    expect(animate([layer('Base', 'Ten'), layer('Top', upper, more)]).pitches()).toEqual(expected);
  });

  it('show the pose at binding where the first layer has no track', () => {
    const { root, Leg, Arm } = figure();
    Leg.rotation.x = Math.PI / 6;
    const controller = defineController({
      layers: [{ name: 'L', states: { A: { clip: 'Ten' }, B: { clip: 'ArmOnly' } } }],
    });
    const animator = new Animator(root, clips, controller);
    animator.update(0.5);
    animator.crossFade('L.B', { duration: 1 });
    animator.update(0.5);
    expect([pitch(Leg), pitch(Arm)]).toEqual([20, 40]);
    animator.update(0.5);
    expect([pitch(Leg), pitch(Arm)]).toEqual([30, 70]);
  });

  it('add the difference from the first frame, under any layer above', () => {
    const top = layer('Top', 'Fifty', { weight: 0 });
    const { animator, Spine, Hips } = animate([
      layer('Base', 'Ten'),
      layer('Add', 'Nod', { mode: 'additive' }),
      top,
    ]);
    expect(pitch(Spine)).toBe(10);
    animator.update(0.5);
    expect([pitch(Spine), Hips.position.x, Hips.position.y]).toEqual([25, 1, 1]);
    animator.setLayerWeight('Add', 0.5);
    animator.update(0);
    expect([pitch(Spine), Hips.position.x]).toEqual([17.5, 0.5]);
    animator.setLayerWeight('Top', 1);
    animator.update(0);
    expect(pitch(Spine)).toBe(50);
  });

  it('play one clip at two times at once', () => {
    const { animator, Arm } = animate([layer('Base', 'Sweep')]);
    animator.update(0.5);
    animator.crossFade('Base.S', { restart: true, duration: 0.5 });
    animator.update(0.25);
    expect(pitch(Arm)).toBe((60 + 20) / 2);
  });

  it('play tracks of every kind', () => {
    const mesh = Object.assign(new Mesh(new BoxGeometry(), new MeshBasicMaterial()), { name: 'M' });
    mesh.morphTargetInfluences = [0, 0];
    Object.assign(mesh, { mood: 'calm' });
    const tracks = [
      new NumberKeyframeTrack('M.morphTargetInfluences', [0, 1], [0, 1, 1, 0]),
      new NumberKeyframeTrack('M.material.opacity', [0, 0.5, 1], [0, 0.3, 1], InterpolateDiscrete),
      new NumberKeyframeTrack('M.position[x]', [0, 0.5, 1], [0, 1, 0], InterpolateSmooth),
      new ColorKeyframeTrack('M.material.color', [0, 1], [1, 0, 0, 0, 0, 1]),
      new BooleanKeyframeTrack('M.visible', [0, 0.6], [true, false]),
      new StringKeyframeTrack('M.mood', [0], ['cross']),
    ];
    const layers = [{ name: 'Base', states: { Empty: {} } }, layer('Top', 'All')];
    const animator = new Animator(
      mesh,
      [new AnimationClip('All', 1, tracks)],
      defineController({ layers } as any),
    );
    const read = () => [
      mesh.morphTargetInfluences,
      mesh.material.opacity,
      mesh.material.color.b,
      mesh.visible,
      mesh['mood'],
    ];
    animator.update(0.75);
    expect(read()).toEqual([[0.75, 0.25], expect.closeTo(0.3), 0.75, false, 'cross']);
    expect(mesh.position.x).toBeCloseTo(0.5);
    animator.dispose();
    expect(read()).toEqual([[0, 0], 1, 1, true, 'calm']);
  });
});

describe('poses', () => {
  it.each([30, 60, 1000])('neither pop nor sag when a fade is reversed every frame at %i fps', (fps) => {
    const states = { A: { clip: 'Ten' }, B: { clip: 'Fifty' } };
    const { animator, Arm } = animate([{ name: 'L', states }]);
    // Each frame moves the pose one frame's share of the way to the new clip, and never towards the rest pose.
    let expected = 10;
    for (let frame = 0; frame < 400; frame++) {
      animator.crossFade(frame % 2 ? 'L.A' : 'L.B', { duration: 0.2 });
      expect(pitch(Arm)).toBeCloseTo(expected, 1);
      animator.update(1 / fps);
      expected += ((frame % 2 ? 10 : 50) - expected) / fps / 0.2;
      expect(pitch(Arm)).toBeCloseTo(expected, 1);
    }
  });

  it.each(FRAME_RATES)("are that instant's inside a callback at %f fps", (fps) => {
    const { animator, Arm } = animate([layer('Base', 'Sweep')]);
    const seen: number[] = [];
    for (const at of [0, 0.25, 1])
      animator.addEvent(new StateEvent('Base.S', at, () => seen.push(pitch(Arm))));
    play(animator, fps, 1.5);
    expect([...seen, pitch(Arm)]).toEqual([0, 20, 80, 0, 20, 40]);
  });

  it.each(FRAME_RATES)('take a step that falls on the end of a frame at %f fps', (fps) => {
    const { root, Arm } = figure();
    const hide = clip('Hide', new BooleanKeyframeTrack('Arm.visible', [0, 0.5], [true, false]));
    play(new Animator(root, [hide], defineController({ layers: [layer('Base', 'Hide')] })), fps, 0.5);
    expect(Arm.visible).toBe(false);
  });

  it.each(['Ten', 'Zero'])('undo what the caller added to %s, so that it never piles up', (name) => {
    const { animator, Arm, root } = animate([layer('Base', name)]);
    const posed = poseOf(root);
    for (const delta of [0.1, 0, 0.1]) {
      Arm.rotateX(0.3);
      animator.update(delta);
      expect(poseOf(root)).toEqual(posed);
    }
  });

  it('can be slowed or turned off, with events still on time', () => {
    const { animator, Arm } = animate([layer('Base', 'Sweep')]);
    const seen: number[] = [];
    animator.addEvent(new StateEvent('Base.S', 0.65, ({ time }) => seen.push(time)));
    animator.poseInterval = 0.3;
    const pitches = Array.from({ length: 6 }, () => (animator.update(0.1), pitch(Arm)));
    expect(pitches).toEqual([0, 0, 24, 24, 24, 48]);
    animator.poseInterval = Infinity;
    animator.update(0.2);
    expect([pitch(Arm), seen]).toEqual([48, [expect.closeTo(0.65, 9)]]);
  });

  it('can show a snapshot while the live state waits', () => {
    const { animator, Arm } = animate([layer('Base', 'Sweep')]);
    animator.update(0.25);
    const past = animator.snapshot();
    animator.update(0.5);
    preview(animator, past);
    expect([pitch(Arm), animator.time]).toEqual([20, 0.75]);
    preview(animator, null);
    expect(pitch(Arm)).toBe(60);
  });

  it('never change the clips', () => {
    const before = JSON.stringify(clips.map((each) => AnimationClip.toJSON(each)));
    const layers = [layer('Base', 'Nod'), layer('Add', 'Nod', { mode: 'additive' })];
    animate(layers, { rootMotion: true }).animator.update(0.5);
    expect(JSON.stringify(clips.map((each) => AnimationClip.toJSON(each)))).toBe(before);
  });
});

describe('bodies', () => {
  const masked = [layer('Base', 'Ten'), layer('Top', 'Sweep', { mask: { include: ['Spine'] } })];
  const renamed = [
    clip('idle', turn('x_Leg', [33])),
    clip('swing', turn('x_Arm', [0, 40], undefined, 2), turn('Tail', [5])),
  ];
  const maps = { clipMap: { Ten: 'idle', Sweep: 'swing' }, boneMap: { Spine: 'x:_Spine' } };

  it('can be swapped through maps, keeping normalized time and listeners', () => {
    const { animator, pitches } = animate(masked);
    const times: number[] = [];
    animator.addEvent(new StateEvent('Top.S', 0.75, ({ time }) => times.push(time)));
    animator.update(0.5);
    const other = figure('x_');
    animator.bind(other.root, renamed, maps);
    expect([pitches(), pitch(other.Leg), pitch(other.Arm)]).toEqual([[0, 0, 0, 0, 0], 33, 20]);
    animator.update(1);
    expect(times).toEqual([1]);
    expect(animator.inspect().unboundTracks).toEqual([{ clip: 'Sweep', track: 'Tail.quaternion' }]);
    expect(listClips(animator)).toContainEqual({ name: 'Sweep', duration: 2 });
  });

  it('name a missing clip or bone, and the old body plays on', () => {
    const { animator, pitches } = animate(masked);
    animator.update(0.5);
    const { root } = figure('x_');
    expect(() => animator.bind(root, renamed)).toThrow(/Unknown clip "Ten"/);
    expect(() => animator.bind(root, renamed, { clipMap: maps.clipMap })).toThrow(
      /Unknown bone "Spine". Did you mean "x_Spine"\? The mask of the layer "Top"/,
    );
    expect(() => animator.bind({} as any, clips)).toThrow(/must be an Object3D/);
    expect(pitches()).toEqual([10, 10, 40, 40, 40]);
  });

  it('are right after create, dispose, create', () => {
    const { animator, root, Arm, pitches } = animate(masked);
    animator.update(0.5);
    Arm.rotateX(1);
    animator.dispose();
    expect(poseOf(root)).toEqual(poseOf(figure().root));
    const second = new Animator(root, clips, animator.controller);
    second.update(0.25);
    animator.dispose();
    animator.update(1);
    expect(pitches()).toEqual([10, 10, 20, 20, 20]);
  });
});
