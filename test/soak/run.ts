// npm run soak [-- --seed 2 --minutes 10]
import assert from 'node:assert/strict';
import { parseArgs } from 'node:util';
import { playAnHour } from './playAnHour.js';
import { runThirtyDays } from './runThirtyDays.js';

const { values } = parseArgs({
  options: { seed: { type: 'string', default: '1' }, minutes: { type: 'string', default: '60' } },
});
const [seed, minutes] = [Number(values.seed), Number(values.minutes)];
assert(Number.isInteger(seed) && minutes > 0, '--seed takes a whole number, and --minutes one above 0.');

runThirtyDays(seed);
const leaks = await playAnHour(seed, minutes * 60);
console.log(leaks.length > 0 ? leaks.join('\n') : 'No error, no NaN and no leak.');
process.exitCode = leaks.length > 0 ? 1 : 0;
