import { InterpolateSmooth, NumberKeyframeTrack, BooleanKeyframeTrack } from 'three';
import { Animator, defineController } from 'three-animator';
import { clip, figure, move, turn, Y } from '../support/figure.js';
import { bytesOf, repeat } from './race.js';

const FRAME = 1 / 60;
const FRAMES = 20_000;
/** Long enough that no fade ends while it is measured. */
const AGES = 1e6;

const swing = (degrees) => ['Leg', 'Spine', 'Arm'].map((bone) => turn(bone, [-degrees, degrees, -degrees]));
const stride = move('Hips', [
  [0, 1, 0],
  [0, 1, 2],
]);
const clips = [
  clip('Walk', ...swing(10), stride),
  clip('Run', ...swing(60), stride, turn('Hips', [0, 40], Y)),
  clip(
    'Smile',
    new NumberKeyframeTrack('Hand.morphTargetInfluences', [0, 1], [0, 1, 1, 0]),
    new BooleanKeyframeTrack('Hand.visible', [0, 0.5], [true, false]),
  ),
  clip(
    'Spline',
    move(
      'Hand',
      [0, 1, 0].map((x) => [x, 0, 0]),
    ).setInterpolation(InterpolateSmooth),
  ),
];
const children = [
  { clip: 'Walk', at: 1 },
  { clip: 'Run', at: 3 },
];
const states = {
  Rest: {},
  Move: { blend: { by: 'speed', children } },
  ...Object.fromEntries(clips.map(({ name }) => [name, { clip: name }])),
};
const controller = defineController({
  parameters: { speed: { type: 'float', default: 2 }, amount: { type: 'float', default: 0.4 } },
  layers: [
    { name: 'Base', initial: 'Move', states },
    { name: 'Arms', mask: { include: ['Spine'], outside: 'amount' }, weight: 0.7, states },
    { name: 'Extra', mode: 'additive', weight: 'amount', states },
  ],
} as any);

/** Each kind of frame: the states that it fades to, and its options. */
export const QUIET_FRAMES: Record<string, { paths: string[]; rootMotion?: boolean; steers?: boolean }> = {
  'a blend': { paths: [] },
  'a blend whose parameter changes each frame': { paths: [], steers: true },
  'a fade': { paths: ['Base.Walk'] },
  'masked and additive layers': { paths: ['Arms.Run', 'Extra.Run'] },
  'root motion that turns': { paths: [], rootMotion: true },
  'morphs and a boolean': { paths: ['Arms.Smile'] },
  'one spline track': { paths: ['Arms.Spline'] },
};

/** The garbage of one frame in which nothing fires, once V8 has optimised it. */
export function bytesPerFrame(kind: string): number {
  const { paths, rootMotion, steers } = QUIET_FRAMES[kind];
  const { root, Hand } = figure();
  Object.assign(Hand, { morphTargetInfluences: [0, 0] });
  const animator: Animator = new Animator(root, clips, controller, { rootMotion });
  for (const path of paths) animator.crossFade(path, { duration: AGES });
  let isFast = false;
  const frame = () => {
    if (steers && (isFast = !isFast)) animator.set('speed', 2.5);
    else if (steers) animator.set('speed', 1.5);
    if (steers) animator.setLayerWeight('Arms', 0.7);
    animator.update(FRAME);
  };
  const play = () => repeat(frame, FRAMES);
  repeat(play, 3);
  return bytesOf(play) / FRAMES;
}
