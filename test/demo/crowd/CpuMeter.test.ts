import { expect, it, vi } from 'vitest';
import { CpuMeter } from '../../../src/demo/crowd/CpuMeter.js';

it('averages the steps, counts posing as animating, and keeps that figure through a repaint', () => {
  vi.useFakeTimers();
  const meter = new CpuMeter(0);
  for (const milliseconds of [2, 4]) meter.timeAnimating(() => vi.advanceTimersByTime(milliseconds));
  const frames = [5, 1].map((milliseconds) => {
    meter.startDrawing();
    meter.timePosing(() => vi.advanceTimersByTime(milliseconds - 1));
    vi.advanceTimersByTime(milliseconds);
    return meter.endDrawing();
  });
  vi.useRealTimers();
  expect(frames).toEqual([
    { animating: 7, drawing: 5 },
    { animating: 7, drawing: 1 },
  ]);
});
