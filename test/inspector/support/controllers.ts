import { defineController } from 'three-animator';

export const CLIPS = [
  { name: 'Idle', duration: 2 },
  { name: 'Run', duration: 1 },
  { name: 'Attack', duration: 1 },
];

export const fighter = defineController({
  parameters: {
    speed: { type: 'float' },
    lives: { type: 'int', default: 3 },
    stance: { type: 'string', default: 'low' },
    stunned: { type: 'bool' },
    attack: { type: 'trigger', expiresAfter: 0.25 },
  },
  layers: [
    {
      name: 'Base',
      states: {
        Idle: { clip: 'Idle' },
        Run: { clip: 'Run', events: [{ name: 'step', at: 0.25, data: 'left' }] },
      },
      transitions: [
        { from: 'Idle', to: 'Run', when: [['speed', '>', 0.1]], duration: 0.2 },
        { from: 'Run', to: 'Idle', when: [['speed', '<=', 0.1]], duration: 0.2 },
      ],
    },
    {
      name: 'Arms',
      states: {
        Rest: {},
        Attack: {
          clip: 'Attack',
          loop: false,
          events: [{ name: 'hit', at: 0.5 }],
          windows: [{ name: 'chain', from: 0.6, to: 0.8 }],
        },
        Stunned: { clip: 'Idle' },
      },
      transitions: [
        { from: 'Rest', to: 'Attack', when: ['attack', ['lives', '>', 0]], duration: 0.1 },
        { from: 'Attack', to: 'Attack', when: ['attack', ['stance', '==', 'high']], during: 'chain' },
        { from: 'Attack', to: 'Rest', exitTime: 0.9, duration: 0.1 },
        { from: '*', to: 'Stunned', when: ['stunned'], interruptible: false },
        { from: 'Stunned', to: 'Rest', when: [['stunned', '==', false]] },
      ],
    },
  ],
});

const MOVES = {
  Ground: ['Walk', 'Run', 'Sprint', 'Skid', 'Crouch', 'Sneak', 'Slide', 'Roll'],
  Air: ['Jump', 'Rise', 'Flip', 'Fall', 'Glide', 'Dive', 'Land'],
  Sword: ['Draw', 'Slash', 'Backhand', 'Thrust', 'Spin', 'Parry', 'Riposte', 'Sheathe'],
  Bow: ['Nock', 'Pull', 'Aim', 'Loose', 'Reload', 'Lower'],
  Climb: ['Grab', 'Hang', 'Shimmy', 'Reach', 'Mantle', 'Drop'],
  Swim: ['Plunge', 'Tread', 'Stroke', 'Submerge', 'Surface', 'Wade'],
  Magic: ['Focus', 'Chant', 'Cast', 'Channel', 'Recoil', 'Recover'],
  Hurt: ['Flinch', 'Stagger', 'Tumble', 'Lie', 'Crawl', 'GetUp'],
  Social: ['Wave', 'Bow', 'Talk', 'Laugh', 'Sit', 'Stand'],
};

/** Sixty states: an idle, and nine groups of moves that chain, skip ahead and lead back. */
export const adventurer = defineController({
  parameters: { group: { type: 'string' }, next: { type: 'trigger' }, skip: { type: 'trigger' } },
  layers: [
    {
      name: 'Base',
      states: {
        Idle: { clip: 'Idle' },
        ...Object.fromEntries(
          Object.entries(MOVES).map(([group, moves]) => [
            group,
            { states: Object.fromEntries(moves.map((move) => [move, { clip: 'Run' }])) },
          ]),
        ),
      },
      transitions: Object.entries(MOVES).flatMap(([group, moves]) => [
        { from: group === 'Hurt' ? '*' : 'Idle', to: group, when: [['group', '==', group]] },
        { from: group, to: 'Idle', when: [['group', '==', '']] },
        ...moves
          .slice(1)
          .map((move, i) => ({ from: `${group}.${moves[i]}`, to: `${group}.${move}`, when: ['next'] })),
        { from: `${group}.${moves[0]}`, to: `${group}.${moves[3]}`, when: ['skip'] },
      ]),
    },
  ],
} as any);
