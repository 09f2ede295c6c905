import { expect, it } from 'vitest';
import { listExits } from 'three-animator/tools';
import { oneLayer } from '../support/trace.js';

const { controller } = oneLayer({ Idle: {}, Air: { states: { Jump: {}, Fall: {} } }, Dead: {} }, [
  { from: 'Idle', to: 'Air', exitTime: 1 },
  { from: 'Air', to: 'Idle', exitTime: 1 },
  { from: '*', to: 'Dead', exitTime: 2 },
]);

it('lists the ways out of a state by priority, through groups', () => {
  expect(listExits(controller, 'L.Idle')).toEqual([
    { index: 2, to: 'L.Dead' },
    { index: 0, to: 'L.Air.Jump' },
  ]);
  expect(listExits(controller, 'L.Air.Fall').map(({ index }) => index)).toEqual([2, 1]);
  expect(listExits(controller, 'L.Air')).toEqual([]);
});

it('names a wrong path', () => {
  expect(() => listExits(controller, 'L.Idel')).toThrow('Unknown state "L.Idel". Did you mean "L.Idle"?');
});
