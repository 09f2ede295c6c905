import type { BaseAnimator } from 'three-animator';
import type { App } from './App.js';
import type { DemoScene } from '../DemoScene.js';

/** `window.demo`, through which tests and scripts play. */
export interface Handle {
  /** The scene and its character have loaded. Read it again after a change of either. */
  readonly ready: Promise<void>;
  /** The player's. */
  readonly animator: BaseAnimator;
  /** Simulates that long with the keys now held, then draws once. */
  step(seconds: number): void;
  read(): ReturnType<DemoScene['read']> & {
    character: { name: string; roles: Record<string, string | null> };
  };
}

declare global {
  interface Window {
    demo: Handle;
  }
}

/** `getApp` throws if the page could not start. */
export function createHandle(getApp: () => App): Handle {
  function scene(): DemoScene {
    const { scene } = getApp();
    if (!scene) throw new Error('No scene is open yet: await demo.ready first.');
    return scene;
  }
  return {
    get ready() {
      return (async () => getApp().ready())();
    },
    get animator() {
      return scene().animator;
    },
    step(seconds) {
      if (!(Number.isFinite(seconds) && seconds >= 0)) {
        throw new RangeError(`demo.step takes a number of seconds, 0 or more, not ${seconds}.`);
      }
      scene();
      getApp().step(seconds);
    },
    read() {
      const view = scene().read();
      const { name, roles } = getApp().character!;
      return { ...view, character: { name, roles: { ...roles } } };
    },
  };
}
