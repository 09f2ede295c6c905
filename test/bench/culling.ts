import { Vector3 } from 'three';
import { crowdBackend } from '../../src/demo/crowd/backends.js';
import { CHEST_HEIGHT, createCamera, zoomWithField } from '../../src/demo/crowd/FollowCamera.js';
import { Melee } from '../../src/demo/crowd/Melee.js';
import { loadDemoKnight } from '../demo/crowd/loadDemoKnight.js';
import { FRAME } from './contenders.js';
import { flags } from './flags.js';
import { median, microsOf } from './race.js';
import { table } from './table.js';

const COUNT = 5000;
const WARM_UP_FRAMES = 90;
/** Every rate of posing comes round a whole number of times in this many frames. */
const ROUND_FRAMES = 12;

/** The crowd scene, raised to 5,000 knights and seen from where it then puts its camera. */
function createScene(knight, hasCamera: boolean) {
  const camera = Object.assign(createCamera(), { aspect: 16 / 9 });
  camera.updateProjectionMatrix();
  const melee = new Melee(crowdBackend(knight, hasCamera ? camera : null), 1);
  melee.setCount(300);
  const { radius, backend } = melee;
  melee.setCount(COUNT);
  const target = new Vector3(0, CHEST_HEIGHT, 0);
  zoomWithField(camera, target, melee.radius / radius);
  camera.lookAt(target);
  /** Gives what the scene shows as Animation CPU, in milliseconds a frame. */
  function play(frames: number) {
    let micros = 0;
    for (let i = 0; i < frames; i++) {
      melee.step(FRAME);
      micros += microsOf(() => {
        backend.update(FRAME);
        backend.object.updateMatrixWorld();
      });
    }
    return micros / frames / 1000;
  }
  play(WARM_UP_FRAMES);
  return { play, counts: backend.counts!, rounds: [] as number[] };
}

export async function compareCulling() {
  const knight = await loadDemoKnight();
  const [all, culled] = [false, true].map((hasCamera) => createScene(knight, hasCamera));
  for (let round = 0; round < flags.rounds; round++) {
    for (const { play, rounds } of [all, culled]) rounds.push(play(ROUND_FRAMES));
  }
  const row = table('The crowd scene at 5,000, from its default camera');
  for (const scene of [all, culled]) {
    row({
      Camera: scene === all ? 'Not given' : 'Given',
      Drawn: scene.counts.inView.toLocaleString('en'),
      'Posed a frame': scene.counts.posed.toLocaleString('en'),
      'Animation CPU (ms)': median(scene.rounds).toFixed(1),
      Speed: `${median(all.rounds.map((time, i) => time / scene.rounds[i])).toFixed(1)}×`,
    });
  }
}
