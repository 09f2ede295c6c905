import { describe, expect, it } from 'vitest';
import { compile } from '../support/compile.js';

const PROGRAM = `
import { Animator, StateEvent, StateMachine, defineController, parseController, type BaseAnimator, type ConditionDefinition, type StateDefinition } from 'three-animator';
const controller = defineController({
  parameters: { speed: { type: 'float' }, armed: { type: 'bool' }, weapon: { type: 'string' }, attack: { type: 'trigger' } },
  layers: [
    {
      name: 'Base',
      initial: 'Idle',
      states: {
        Idle: { clip: 'Idle' },
        Move: { blend: { by: 'speed', children: [{ clip: 'Walk', at: 1 }] }, events: [{ name: 'step', at: 0.25 }] },
        Air: { initial: 'Fall', states: { Fall: { clip: 'Fall', speed: 'speed', events: [{ name: 'yell', at: 0 }] } } },
      },
      transitions: [
        { from: 'Idle', to: 'Move', when: [['speed', '>', 0.1], 'armed', ['weapon', '==', 'axe']] },
        { from: '*', except: ['Air'], to: 'Air.Fall', when: ['attack'] },
      ],
    },
    {
      name: 'Arms',
      mask: { include: ['Spine'], outside: 'speed' },
      states: { Rest: {}, Attack: { clip: 'Attack', windows: [{ name: 'blade', from: 0.4, to: 0.6 }] } },
      transitions: [{ from: ['Attack'], to: 'Rest', during: 'blade', duration: { cycles: 1 } }],
    },
  ],
  clipEvents: { Walk: [{ name: 'foot', at: 0 }] },
});
const animator = new Animator(null, [], controller);
animator.set('speed', 3);
animator.trigger('attack');
const speed: number = animator.get('speed');
const waiting: boolean = animator.get('attack');
for (const name of ['step', 'yell', 'blade', 'foot'] as const) animator.on(name, ({ time }) => time);
animator.isOpen('blade');
animator.state('Arms');
animator.crossFade('Base.Air.Fall');
animator.addEvent(new StateEvent('Arms.Attack', 0.3, () => {}));
animator.attach({ 'Base.Move': { update(seconds) {} }, 'Base.Air': {} });
const loose: Animator = animator;
const base: BaseAnimator = animator;
new Animator(null, [], parseController('')).set('anything', 1);
const machine = new StateMachine({ health: 1 }, {
  Alive: { transitions: [{ to: 'Dead', when: ({ health }) => health <= 0 }], animation: { animator } },
  Dead: { enter: (context, self) => self.change('Alive') },
  Nested: new StateMachine(0, { Inner: {} }),
});
machine.change('Nested');
declare const built: StateDefinition, moving: ConditionDefinition;
const parts = defineController({ layers: [{ name: 'L', states: { G: built }, transitions: [{ from: 'G.A', to: 'G', when: [moving], during: 'w' }] }] });
new Animator(null, [], parts).on('hit', () => {});
const hero = new Animator(null, [], defineController({
  parameters: { lean: { type: 'float', damp: 0.1 }, flip: { type: 'bool' } },
  layers: [
    { name: 'Legs', states: { Wait: { clip: { random: ['Yawn'] }, tags: ['calm'], events: [{ name: 'sigh', at: 0, data: 3 }] } } },
    { name: 'Face', mutedBy: ['calm'], states: {
      Pull: { clip: 'Draw', time: 'lean' },
      Talk: { blend: { children: [{ weight: 'lean', blend: { by: 'lean', children: [{ clip: 'Ah', at: 0, mirror: 'flip' }] } }] } },
    }, transitions: [{ from: 'Pull', to: 'Talk', during: 'loud', offset: 'sync' }] },
  ],
  clipWindows: { Ah: [{ name: 'loud', from: 0, to: 1 }] },
  clipCurves: { Ah: { open: [[0, 1]] } },
}));
hero.setClips({ Ah: 'Oh', Yawn: null });
hero.curve('open');
hero.on('sigh', ({ data }) => data.toFixed());
if (hero.state('Face').name === 'Talk') hero.state('Legs').tags.includes(String(speed));
hero.state('Legs').tags.includes('calm');
const thud = new StateEvent('Legs.Wait', 0.5, ({ data }) => data.loudness, { name: 'thud', data: { loudness: 1 } });
hero.addEvent(thud);
hero.on(thud, ({ data }) => data.loudness.toFixed());
const anyHero: Animator = hero;
`;

const MISTAKES = [
  ["initial: 'Idle'", "initial: 'Idel'"],
  ["initial: 'Fall'", "initial: 'Idle'"],
  ["to: 'Move'", "to: 'Rest'"],
  ["from: 'Idle'", "from: 'Idel'"],
  ["from: ['Attack']", "from: ['Atack']"],
  ["except: ['Air']", "except: ['Aire']"],
  ['clipEvents:', 'clipEvent:'],
  ["by: 'speed'", "by: 'armed'"],
  ["speed: 'speed'", "speed: 'sped'"],
  ["outside: 'speed'", "outside: 'weapon'"],
  ["when: ['attack']", "when: ['speed']"],
  ["'>', 0.1", "'>', 'fast'"],
  ["'==', 'axe'", "'<', 'axe'"],
  ["during: 'blade'", "during: 'step'"],
  ["{ clip: 'Idle' }", "{ clip: 'Idle', lop: false }"],
  ["set('speed', 3)", "set('sped', 3)"],
  ["set('speed', 3)", "set('speed', true)"],
  ["trigger('attack')", "trigger('armed')"],
  ['speed: number', 'speed: string'],
  ["'foot'] as", "'feet'] as"],
  ["isOpen('blade')", "isOpen('step')"],
  ["state('Arms')", "state('Legs')"],
  ["crossFade('Base.Air.Fall')", "crossFade('Base.Fall')"],
  ["Event('Arms.Attack'", "Event('Base.Attack'"],
  ["'Base.Move':", "'Base.Mvoe':"],
  ["to: 'Dead'", "to: 'Ded'"],
  ["change('Nested')", "change('Inner')"],
  ["mutedBy: ['calm']", "mutedBy: ['clam']"],
  ["time: 'lean'", "time: 'flip'"],
  ["weight: 'lean'", "weight: 'laen'"],
  ["mirror: 'flip'", "mirror: 'lean'"],
  ["during: 'loud'", "during: 'open'"],
  ["{ Ah: 'Oh'", "{ Eh: 'Oh'"],
  ["curve('open')", "curve('loud')"],
  ['data.toFixed()', 'data.trim()'],
  ["name === 'Talk'", "name === 'Wait'"],
  ["includes('calm')", "includes('clam')"],
  ['loudness.toFixed()', 'loudness.trim()'],
];

function controllerOf(count) {
  const numbers = Array.from({ length: count }, (_, i) => i);
  const states = numbers.map((i) => `S${i}: { clip: 'C', events: [{ name: 'e${i}', at: 0 }] }`);
  const transitions = numbers.map(
    (i) => `{ from: 'S${i}', to: 'S${(i + 1) % count}', when: [['x', '>', ${i}]] }`,
  );
  return `import { Animator, defineController } from 'three-animator';
    const controller = defineController({ parameters: { x: { type: 'float' } },
      layers: [{ name: 'L', states: { ${states.join()} }, transitions: [${transitions.join()}] }] });
    new Animator(null, [], controller).crossFade('L.S${count - 1}');`;
}

describe('the types', () => {
  it('accept a right program, and refuse each wrong name or value on its own line', () => {
    const wrong = MISTAKES.map(([good, bad], i) => [`wrong${i}.ts`, PROGRAM.replace(good, bad)]);
    const { errors } = compile({ 'right.ts': PROGRAM, ...Object.fromEntries(wrong) });
    expect(errors.filter((error) => !error.startsWith('wrong'))).toEqual([]);
    const missed = MISTAKES.filter(([good], i) => {
      const line = PROGRAM.slice(0, PROGRAM.indexOf(good)).split('\n').length;
      return !errors.some((error) => error.startsWith(`wrong${i}.ts(${line},`));
    });
    expect(missed).toEqual([]);
    expect(errors[0]).toContain(`'"Idel"' is not assignable to type '"Air" | "Air.Fall" | "Idle" | "Move"'`);
  });

  it('word a misspelt key, and a layer in a variable, in one line', () => {
    const start = "import { defineController } from 'three-animator';\n";
    const { output } = compile({
      'key.ts': `${start}defineController({ layers: [{ name: 'L', states: { A: { lop: false } } }] });`,
      'variable.ts': `${start}const layer = { name: 'L', mode: 'additive', states: { A: {} } };\ndefineController({ layers: [layer] });`,
    });
    expect(output.trim().split('\n')).toEqual([
      expect.stringMatching(/^key.ts.{0,80}"Unknown key: lop"'.$/),
      expect.stringMatching(
        /^variable.ts.{0,140}"Write `as const` after a layer that is kept in a variable."'.$/,
      ),
    ]);
  });

  it('cost the checker no more for each of 100 states than for each of 25', () => {
    const work = (count) => {
      const { output, errors } = compile({ 'many.ts': controllerOf(count) }, [
        '--extendedDiagnostics',
        '--singleThreaded',
      ]);
      expect(errors).toEqual([]);
      return Number(/Instantiations:\s+(\d+)/.exec(output)![1]);
    };
    const [one, some, many] = [1, 25, 100].map(work);
    expect((many - one) / 99).toBeLessThan((1.2 * (some - one)) / 24);
    expect(many - one).toBeLessThan(100_000);
  });
});
