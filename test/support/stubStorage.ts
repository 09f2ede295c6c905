import { onTestFinished, vi } from 'vitest';

/** Makes `items` the `localStorage` until the test ends. */
export function stubStorage(items: Map<string, string>): void {
  vi.stubGlobal('localStorage', {
    getItem: (key: string) => items.get(key) ?? null,
    setItem: (key: string, text: string) => items.set(key, text),
    removeItem: (key: string) => items.delete(key),
  });
  onTestFinished(() => void vi.unstubAllGlobals());
}
