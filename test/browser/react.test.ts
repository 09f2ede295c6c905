import { describe, expect, it } from 'vitest';
import { hasBrowser, usePages } from './support/browser.js';

describe.skipIf(!hasBrowser)('three-animator/react, in React Three Fiber and strict mode', () => {
  const pages = usePages();

  async function open() {
    const page = await pages.blank();
    await page.goto(pages.url('test/browser/reactApp/index.html'));
    await page.evaluate(
      `void (window.arm = (root) => root.getObjectByName('RightUpperArm').quaternion.toArray())`,
    );
    return (code: string): Promise<any> => page.evaluate(`(async () => { ${code} })()`);
  }

  it('plays each instance of a model by itself, and calls the latest listener once', async () => {
    const run = await open();
    await run(`await show({ name: 'first' }, { name: 'byRef' }); window.first = animators.first`);
    expect(await run(`first.trigger('attack'); return step(0.4)`)).toEqual(['first hit 0.30']);
    const [swinging, idle] = await run('return [first, animators.byRef].map(({ root }) => arm(root))');
    expect(swinging).not.toEqual(idle);

    await run(
      `window.mixer = first.mixer; await show({ name: 'first' }, { name: 'byRef', label: 'renamed' })`,
    );
    expect(await run(`animators.byRef.trigger('attack'); return step(0.4)`)).toEqual(['renamed hit 0.70']);
    expect(await run('return [animators.first === first, first.mixer === mixer]')).toEqual([true, true]);
  });

  it('takes an edited controller in mid-swing, with new clips and names too', async () => {
    const run = await open();
    await run(`await show({ name: 'a' }); animators.a.trigger('attack'); step(0.12)`);
    await run(`await show({ name: 'a', at: 0.75, spare: false })`);
    expect(await run('return step(0.36)')).toEqual(['a hit 0.45']);

    await run(`await show({ name: 'a', at: 1, event: 'done', swing: 'Attack3' })`);
    const state = await run('return animators.a.state()');
    expect(state).toMatchObject({ name: 'Attack', normalizedTime: expect.closeTo(0.8) });
    expect(await run('return [step(1), warnings, Boolean(animators.a.root)]')).toEqual([
      ['a done 0.62'],
      [],
      true,
    ]);
  });

  it('keeps root motion through new clips and a new controller, and drops it when asked, with no warning', async () => {
    const run = await open();
    const options = 'options: { rootMotion: { apply: true } }';
    await run(`await show({ name: 'a', swing: 'Roll', ${options} })`);
    await run(`await show({ name: 'a', swing: 'Dash', ${options} })`);
    const dash = `animators.a.play('Base.Attack'); step(1); return animators.a.root.position.z`;
    expect(await run(dash)).toBeCloseTo(3.2);

    await run(`await show({ name: 'a', swing: 'Dash' })`);
    expect(await run(dash)).toBeCloseTo(3.2);
    expect(await run('return warnings')).toEqual([]);
  });

  it('keeps what addClips and setClips have done through Suspense', async () => {
    const run = await open();
    await run(`await show({ name: 'a' }); window.a = animators.a`);
    await run(
      `a.addClips(animations.filter(({ name }) => name === 'Run')); a.setClips({ Idle: 'Run' }); step(1)`,
    );
    const running = await run('return arm(a.root)');
    const until = (test: string) => `while (!(${test})) await new Promise((next) => setTimeout(next))`;
    await run(
      `show({ name: 'a', waitFor: new Promise((done) => (window.done = done)) }); ${until('!a.root')}`,
    );
    await run(`done(); ${until('a.root')}`);
    expect(await run('return [a.inspect().clipMap, arm(a.root)]')).toEqual([{ Idle: 'Run' }, running]);
  });

  it('gives the rest pose back and disposes on unmounting, and warns of a root that is in use', async () => {
    const run = await open();
    await run(`await show({ name: 'a', isShared: true }); window.body = animators.a.root; await show()`);
    const rest = await run('return arm(body)');
    await run(`await show({ name: 'b', isShared: true }); animators.b.trigger('attack'); step(0.2)`);
    expect(await run('return arm(body)')).not.toEqual(rest);
    await run('await show()');
    expect(await run('animators.b.update(1); return [arm(body), animators.b.time]')).toEqual([rest, 0.2]);

    expect(await run('return warnings')).toEqual([]);
    await run(`await show({ name: 'c', isShared: true }, { name: 'd', isShared: true })`);
    expect(await run('return warnings[0]')).toContain('SkeletonUtils.clone');
  });
});
