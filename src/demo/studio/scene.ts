import { loadStore } from '../cast/loadStore.js';
import type { DemoScene } from '../shell/DemoScene.js';
import type { SceneContext } from '../shell/SceneContext.js';
import { Preview } from './preview/Preview.js';
import { createViewport, StudioHud } from './StudioHud.js';
import { StudioView } from './view/StudioView.js';

export async function createScene(context: SceneContext): Promise<DemoScene> {
  // The studio needs more of a character than the other scenes do, so it takes the store's own.
  const store = await loadStore(context.shell);
  context.signal.throwIfAborted();
  const viewport = createViewport();
  const preview = new Preview(store.character);
  const view = new StudioView(preview, viewport, context);
  const hud = new StudioHud(context, store, preview, view, viewport);

  return {
    world: view.environment.world,
    camera: view.orbit.camera,
    animator: preview.animator,
    stepSeconds: 'frame',
    simulate(seconds) {
      view.step(seconds);
      preview.update(seconds);
    },
    draw(_alpha, seconds) {
      view.draw(seconds);
      hud.draw();
    },
    resize: (width, height) => view.orbit.resize(width, height),
    setCharacter() {
      preview.setCharacter(store.character);
      view.setCharacter();
      hud.setCharacter();
    },
    read: () => ({ hero: { x: 0, z: 0 }, clips: preview.playhead.clips, at: preview.playhead.at }),
    dispose: () => preview.dispose(),
  };
}
