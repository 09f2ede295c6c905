import { defineController, type Animator, type Controller, type Names } from 'three-animator';

const HELD = { type: 'bool', default: false } as const;
const STEPS = [
  { name: 'step', at: 0.25 },
  { name: 'step', at: 0.75 },
] as const;
const END = { name: 'end', at: 1 } as const;
const RUN = { clip: 'Run', speed: 'runRate', events: STEPS } as const;
const TURN = { clip: 'Turn', loop: false, events: [{ name: 'flip', at: 0 }, END] } as const;
/** The starting clips and Turn end as the left foot lands, which is a quarter of the way into a gait. */
const LEFT_FOOTFALL = 0.25;

/** How the runner looks. Each gameplay state holds the bool of its own name, so exactly one is true. */
export const courseController = defineController({
  parameters: {
    idle: HELD,
    walk: HELD,
    run: HELD,
    brake: HELD,
    turn: HELD,
    dash: HELD,
    jump: HELD,
    fall: HELD,
    land: HELD,
    cheer: HELD,
    facingRight: { type: 'bool', default: true },
    walkRate: { type: 'float', default: 1 },
    runRate: { type: 'float', default: 1 },
  },
  layers: [
    {
      name: 'Base',
      states: {
        Idle: { clip: 'Idle' },
        WalkStart: { clip: 'WalkStart', loop: false, speed: 'walkRate', tags: ['starting'] },
        Walk: { clip: 'Walk', speed: 'walkRate', events: STEPS },
        WalkStop: { clip: 'WalkStop', loop: false },
        RunStart: { clip: 'RunStart', loop: false, speed: 'runRate', tags: ['starting'] },
        Run: {},
        RunLeft: RUN,
        RunRight: RUN,
        Brake: { clip: 'Brake', loop: false, events: [END] },
        Turn: {},
        TurnLeft: TURN,
        TurnRight: TURN,
        Dash: { clip: 'Dash', loop: false, events: [END] },
        Air: {
          states: {
            Jump: { clip: 'Jump', loop: false },
            Fall: { clip: 'Fall' },
            Land: { clip: 'Land', loop: false, events: [END] },
          },
        },
        Cheer: { clip: 'Cheer' },
      },
      transitions: [
        { from: ['Idle', 'WalkStop'], to: 'WalkStart', when: ['walk'], duration: 0.1 },
        { from: ['WalkStart', 'Walk'], to: 'WalkStop', when: ['idle'], duration: 0.15 },
        {
          from: ['Idle', 'WalkStart', 'Walk', 'WalkStop', 'Brake'],
          to: 'RunStart',
          when: ['run'],
          duration: 0.06,
        },
        { from: 'WalkStart', to: 'Walk', exitTime: 1, duration: 0.04, offset: LEFT_FOOTFALL },
        { from: 'WalkStop', to: 'Idle', exitTime: 1, duration: 0.1 },
        { from: 'RunStart', to: 'Run', exitTime: 1, duration: 0.04 },
        { from: ['TurnLeft', 'TurnRight'], to: 'Run', when: ['run'], duration: 0.04 },
        { from: ['Dash', 'Air'], to: 'Run', when: ['run'], duration: 0.12 },
        { from: ['RunStart', 'RunLeft', 'RunRight', 'Dash', 'Air'], to: 'Walk', when: ['walk'] },

        // Two junctions. A turn is named for the way he will face after it.
        { from: 'Run', to: 'RunRight', when: ['facingRight'], offset: LEFT_FOOTFALL },
        { from: 'Run', to: 'RunLeft', offset: LEFT_FOOTFALL },
        { from: 'Turn', to: 'TurnLeft', when: ['facingRight'] },
        { from: 'Turn', to: 'TurnRight' },

        // Gameplay waits for these clips' events, so they must be reached from wherever the inspector leaves us.
        { from: '*', to: 'Brake', when: ['brake'], duration: 0.08 },
        { from: '*', except: ['TurnLeft', 'TurnRight'], to: 'Turn', when: ['turn'], duration: 0.08 },
        { from: '*', to: 'Dash', when: ['dash'], duration: 0.05 },
        { from: '*', to: 'Air.Jump', when: ['jump'], duration: 0.06 },
        { from: '*', to: 'Air.Fall', when: ['fall'] },
        { from: '*', to: 'Air.Land', when: ['land'], duration: 0.05 },
        { from: '*', to: 'Cheer', when: ['cheer'] },
        { from: '*', except: ['WalkStart', 'Walk', 'WalkStop'], to: 'Idle', when: ['idle'], duration: 0.15 },
      ],
    },
  ],
});

export type CourseAnimator =
  typeof courseController extends Controller<infer N extends Names> ? Animator<N> : never;
