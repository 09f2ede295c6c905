import type { DemoCharacter } from '../shell/DemoCharacter.js';
import type { DemoScene } from '../shell/DemoScene.js';
import { loadOwnCharacter } from '../shell/loadOwnCharacter.js';
import { messageOf } from '../../common/validation/messages.js';
import { ROBOT } from '../shell/ownModels.js';
import type { Shell } from '../shell/Shell.js';
import type { SceneContext } from '../shell/SceneContext.js';
import { Game, STEP_SECONDS } from './rules/Game.js';
import { GameHud } from './ui/GameHud.js';
import { Saves } from './ui/Saves.js';
import { GameView } from './view/GameView.js';
import { ViewClock } from '../shell/effects/ViewClock.js';

const CONTROLS = {
  stick: { label: 'Move' },
  actions: {
    attack: { label: 'Swing', keys: ['Space'], pad: [0, 2], click: true, touch: true },
    wave: { label: 'Wave', keys: ['KeyE'], pad: [1, 3], touch: true },
    pause: { label: 'Pause', keys: ['Escape', 'KeyP'], pad: [9] },
    start: { keys: ['Enter', 'NumpadEnter'], pad: [9] },
    accept: { pad: [0] },
  },
};

export async function createScene(context: SceneContext): Promise<DemoScene> {
  const { shell } = context;
  const rival = await loadRival(shell);
  const saves = new Saves((problem) => shell.notices.warn(problem));
  const game = new Game(context.character, rival, shell.flags.seed);
  game.settings = saves.settings.value;
  const clock = new ViewClock();
  const view = new GameView(game, rival, context, clock);
  const controls = context.controls(CONTROLS);
  const hud = new GameHud(game, saves, context, clock);

  return {
    world: view.world,
    camera: view.camera,
    animator: game.hero.animator,
    subjects: [
      { name: 'Player', animator: game.hero.animator },
      { name: 'Rival', animator: game.rival.animator },
    ],
    stepSeconds: STEP_SECONDS,
    get paused() {
      return game.phase === 'paused';
    },
    pause: () => game.pause(),
    resume: () => game.play(),
    simulate(seconds) {
      const { x, y } = controls.move;
      const paused = game.phase === 'paused';
      clock.step(paused ? 0 : seconds);
      game.step({
        x,
        z: y,
        attack: controls.pressed('attack'),
        wave: controls.pressed('wave'),
        pause: controls.pressed('pause'),
        start: controls.pressed('start'),
        accept: controls.pressed('accept'),
      });
      if (!paused) view.step(seconds);
    },
    draw(alpha, seconds) {
      view.draw(clock.at(alpha), seconds);
      hud.draw(view.camera, clock.at(alpha));
    },
    setCharacter: (character) => view.player.wear(character),
    read: () => game.read(),
    dispose: () => view.dispose(),
  };
}

/** Without its own model the rival can still play, as a second knight. */
async function loadRival({ knight, notices, progress }: Shell): Promise<DemoCharacter> {
  try {
    return await loadOwnCharacter(ROBOT, (fraction) => progress.show('Loading the rival', fraction));
  } catch (error) {
    notices.error(`${messageOf(error)} A knight takes its place.`);
    return knight;
  }
}
