import fc from 'fast-check';
import { defineController } from 'three-animator';
import { describe, expect, it } from 'vitest';
import { Setup } from '../../src/inspector/analysis/Setup.js';
import { Camera } from '../../src/inspector/graph/Camera.js';
import { diagramOf } from '../../src/inspector/graph/diagramOf.js';
import { layOut } from '../../src/inspector/graph/layOut.js';
import { adventurer, CLIPS, fighter } from './support/controllers.js';

const SPACE = { width: 420, height: 300 };
const diagramFor = (controller, layer = 0) =>
  diagramOf(new Setup(controller, { clips: CLIPS }).layers[layer]);
const overlap = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
const holds = (outer, { x, y, width = 0, height = 0 }, slack = 0) =>
  x >= outer.x - slack &&
  y >= outer.y - slack &&
  x + width <= outer.x + outer.width + slack &&
  y + height <= outer.y + outer.height + slack;

function expectTidy(controller) {
  const diagram = diagramFor(controller);
  const { boxes, routes, width, height } = layOut(diagram, (path) => path.length * 6, SPACE);
  const faults: string[] = [];
  for (const { path, group } of diagram.states) {
    const box = boxes.get(path)!;
    if (!holds(group ? boxes.get(group) : { x: 0, y: 0, width, height }, box))
      faults.push(`${path} sticks out`);
    for (const other of diagram.states) {
      if (other.path !== path && overlap(box, boxes.get(other.path)))
        faults.push(`${path} covers ${other.path}`);
    }
  }
  diagram.links.forEach(({ from, to }, i) => {
    const joins = holds(boxes.get(from), routes[i][0], 4) && holds(boxes.get(to), routes[i].at(-1)!, 4);
    if (!joins) faults.push(`${from} → ${to} is loose`);
  });
  expect(faults).toEqual([]);
}

describe('the graph', () => {
  it('draws transitions from any state, and restarts, as marks rather than arrows', () => {
    const { links, shortcuts, loops } = diagramFor(fighter, 1);
    expect(links.map(({ from, to }) => `${from} ${to}`)).toEqual([
      'Arms.Rest Arms.Attack',
      'Arms.Attack Arms.Rest',
      'Arms.Stunned Arms.Rest',
    ]);
    expect([shortcuts, loops]).toMatchObject([
      [{ to: 'Arms.Stunned', indices: [3] }],
      [{ to: 'Arms.Attack', indices: [1] }],
    ]);
  });

  it('keeps 60 states apart and inside their groups', () => {
    expect(diagramFor(adventurer).states).toHaveLength(60);
    expectTidy(adventurer);
  });

  it('lays out any web of transitions among nested groups', () => {
    const states = {
      A: {},
      B: {},
      constructor: {},
      G: { initial: 'H', states: { C: {}, D: {}, H: { states: { E: {}, F: {} } } } },
      K: { states: { L: {} } },
    };
    const name = fc.constantFrom(
      'A',
      'B',
      'constructor',
      'G',
      'G.C',
      'G.D',
      'G.H',
      'G.H.E',
      'G.H.F',
      'K',
      'K.L',
    );
    const transition = fc.record({
      from: fc.oneof(name, fc.constant('*'), fc.array(name, { minLength: 1, maxLength: 3 })),
      to: name,
      toSelf: fc.boolean(),
    });
    const property = fc.property(fc.array(transition, { maxLength: 25, size: 'max' }), (transitions) =>
      expectTidy(defineController({ layers: [{ name: 'Base', states, transitions }] } as any)),
    );
    fc.assert(property, { seed: 1, numRuns: 60 });
  });

  it('follows a state at a readable size when the whole is too large, until the user takes over', () => {
    const camera = new Camera({ width: 2000, height: 2000 });
    camera.view = SPACE;
    const shown = ({ x, y, width, height }) => {
      const { scale } = camera;
      const box = {
        x: x * scale + camera.x,
        y: y * scale + camera.y,
        width: width * scale,
        height: height * scale,
      };
      return holds({ x: 0, y: 0, ...SPACE }, box, 1e-9);
    };
    const [near, far] = [10, 1900].map((x) => ({ x, y: x, width: 60, height: 24 }));
    camera.frame(far);
    expect([shown(near), shown(far), camera.scale]).toEqual([false, true, 0.9]);
    camera.pan(5, 5);
    camera.frame(near);
    expect([shown(near), shown(far)]).toEqual([false, true]);
    camera.toggleWhole();
    camera.frame(near);
    expect([shown(near), shown(far)]).toEqual([true, true]);
  });
});
