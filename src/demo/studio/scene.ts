import { loadCast } from '../cast/loadCast.js';
import type { DemoScene } from '../shell/DemoScene.js';
import type { SceneContext } from '../shell/SceneContext.js';
import { Preview } from './preview/Preview.js';
import { createViewport, StudioHud } from './StudioHud.js';
import { StudioView } from './view/StudioView.js';

export async function createScene(context: SceneContext): Promise<DemoScene> {
  // The studio needs more of a character than the other scenes do, so it takes the cast's own.
  const cast = await loadCast(context.shell);
  context.signal.throwIfAborted();
  const viewport = createViewport();
  const preview = new Preview(cast.character);
  const view = new StudioView(preview, viewport, context);
  const hud = new StudioHud(context, cast, preview, view, viewport);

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
      preview.wear(cast.character);
      view.wear();
      hud.wear();
    },
    read: () => ({ hero: { x: 0, z: 0 }, clips: preview.playhead.clips, at: preview.playhead.at }),
    dispose: () => preview.dispose(),
  };
}
