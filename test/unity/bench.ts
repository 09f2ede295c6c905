// Times the import of controllers of growing size, and of any file that is named: npx tsx test/unity/bench.ts [file]
import { importUnityController } from 'three-animator/unity';
import { controllerText, file } from './support/project.js';

async function millisecondsFor(source): Promise<number> {
  const start = performance.now();
  await importUnityController(source);
  return Math.round(performance.now() - start);
}

/** A ring of states, each with a tree of its own. */
function ringOf(count) {
  const states = Array.from({ length: count }, (_, i) => {
    const motion = { by: 'x', children: [0, 1].map((at) => ({ at, motion: `${i}.${at}` })) };
    return [`S${i}`, { motion, ways: [{ to: `S${(i + 1) % count}`, when: ['x > 1'] }] }];
  });
  const layers = [{ states: Object.fromEntries(states) }];
  return file('Ring.controller', controllerText({ parameters: { x: 'float' }, layers }));
}

for (const path of process.argv.slice(2)) console.log(`${path}: ${await millisecondsFor(path)} ms`);
await millisecondsFor(ringOf(500));
for (const count of [1000, 2000, 4000, 8000]) {
  console.log(`${count} states and trees: ${await millisecondsFor(ringOf(count))} ms`);
}
