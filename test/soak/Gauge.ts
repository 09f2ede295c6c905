import type { Page } from 'playwright-core';
import { heapBytes } from './heapBytes.js';

/** Gaining this much a round is a leak. */
const LEAK_A_ROUND = { 'heap kB': 100, 'DOM nodes': 1, listeners: 1, 'GPU objects': 1 };
/** Rounds in which code downloads and caches fill. */
const WARM_UP = 2;

type Reading = Record<keyof typeof LEAK_A_ROUND, number>;

/** What a page holds after each of several like rounds. */
export class Gauge {
  private readonly readings: Reading[] = [];

  constructor(
    private readonly page: Page,
    private readonly title: string,
  ) {}

  async read() {
    await this.page.waitForFunction('probe.isSilent()', null, { polling: 50 });
    const session = await this.page.context().newCDPSession(this.page);
    await session.send('HeapProfiler.collectGarbage');
    const bytes = await heapBytes(session);
    const { nodes, jsEventListeners } = await session.send('Memory.getDOMCounters');
    await session.detach();
    const reading = {
      'heap kB': Math.round(bytes / 1000),
      'DOM nodes': nodes,
      listeners: jsEventListeners,
      'GPU objects': await this.page.evaluate<number>('probe.gpuObjects()'),
    };
    console.log(`${this.title}, round ${this.readings.push(reading)}:`, JSON.stringify(reading));
  }

  leaks(): string[] {
    return (Object.keys(LEAK_A_ROUND) as (keyof Reading)[]).flatMap((name) => {
      const series = this.readings.map((reading) => reading[name]);
      const growth = growthARound(series.slice(WARM_UP));
      return growth >= LEAK_A_ROUND[name]
        ? [`${this.title}: ${name} grew by ${growth.toFixed(1)} a round`]
        : [];
    });
  }
}

/** From the higher of the first two readings to the lower of the last two, so that one spike is no trend. */
function growthARound(series: number[]): number {
  return (Math.min(...series.slice(-2)) - Math.max(...series.slice(0, 2))) / (series.length - 3);
}
