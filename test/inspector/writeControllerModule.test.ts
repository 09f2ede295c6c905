import { defineController } from 'three-animator';
import { describe, expect, it } from 'vitest';
import { writeControllerModule } from '../../src/common/text/writeControllerModule.js';
import { compile } from '../support/compile.js';
import { fighter } from './support/controllers.js';

describe('a controller as TypeScript', () => {
  it('compiles, and types the names', () => {
    const use = `import { Animator } from 'three-animator';
      const animator = new Animator(null, [], controller);
      animator.on('hit', () => {});
      // @ts-expect-error
      animator.on('Hit', () => {});`;
    expect(compile({ 'fighter.ts': writeControllerModule(fighter) + use }).errors).toEqual([]);
  });

  it('keeps awkward names as they are', async () => {
    const names = ['__proto__', "it's", 'a\\b', '</script>', 'two\nlines', '走る'];
    const states = Object.fromEntries(names.map((name) => [name, { clip: name }]));
    const controller = defineController({ layers: [{ name: 'Base', states }] });
    const source = writeControllerModule(controller).replace(
      /^.*/,
      'const defineController = (each) => each;',
    );
    const module = await import(`data:text/javascript;base64,${Buffer.from(source).toString('base64')}`);
    expect(JSON.stringify(defineController(module.controller))).toBe(JSON.stringify(controller));
    expect(source).not.toContain('</script>');
  });
});
