import type { DemoScene } from '../shell/DemoScene.js';
import type { SceneContext } from '../shell/SceneContext.js';
import { BestTime } from './race/BestTime.js';
import type { Happening } from './runner/Happening.js';
import { COURSE } from './runner/layout.js';
import { Race } from './race/Race.js';
import { RUN_PUSH } from './runner/tuning.js';
import { CourseHud } from './view/CourseHud.js';
import { CourseView } from './view/CourseView.js';

const CONTROLS = {
  stick: { label: 'Run', axes: 'x' },
  actions: {
    walk: { label: 'Walk', keys: ['ShiftLeft', 'ShiftRight'] },
    jump: { label: 'Jump', keys: ['KeyW', 'ArrowUp'], pad: [0], touch: true },
    dash: { label: 'Dash', keys: ['Space'], pad: [2, 1], touch: true },
    restart: { label: 'Restart', keys: ['KeyR'], pad: [9] },
    again: { keys: ['Enter', 'NumpadEnter'] },
  },
} as const;

export function createScene(context: SceneContext): DemoScene {
  const { character, shell } = context;
  const body = character.instantiate();
  const happenings: Happening[] = [];
  const race = new Race(COURSE, { ...character, root: body.root }, (happening) => happenings.push(happening));
  const view = new CourseView(race, body, context);
  const best = new BestTime((problem) => shell.notices.warn(problem));
  const controls = context.controls(CONTROLS);
  const hud = new CourseHud(race, context.hud, () => {
    race.restart();
    showHappenings();
    shell.redraw();
  });

  function showHappenings(): void {
    for (const happening of happenings.splice(0)) {
      view.show(happening);
      if (happening.type === 'finish') hud.announceResult(best.offer(race.result));
    }
  }

  return {
    world: view.environment.world,
    camera: view.camera,
    animator: race.animator,
    simulate(seconds) {
      if (controls.pressed('restart') || (race.phase === 'finished' && controls.pressed('again')))
        race.restart();
      const intent = {
        stick: controls.move.x * (controls.held('walk') ? RUN_PUSH : 1),
        jumpPressed: controls.pressed('jump'),
        jumpHeld: controls.held('jump'),
        dashPressed: controls.pressed('dash'),
      };
      race.step(intent, seconds);
      showHappenings();
      view.step(seconds);
    },
    draw(alpha) {
      view.draw(alpha);
      hud.draw(best.seconds);
    },
    resize: () => view.camera.fit(),
    setCharacter: (next) => view.runner.wear(next),
    read: () => ({
      hero: { x: race.runner.x, y: race.runner.y, z: 0 },
      state: race.moves.current,
      facingRight: race.runner.facing > 0,
      phase: race.phase,
      seconds: race.seconds,
      picked: race.picked.size,
    }),
    dispose() {
      race.animator.dispose();
      view.runner.dispose();
    },
  };
}
