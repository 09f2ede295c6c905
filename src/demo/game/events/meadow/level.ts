import { Group, Mesh, MeshBasicMaterial, SphereGeometry } from 'three';
import { GLINT } from '../../../shell/effects/sprays.js';
import { palette } from '../../../shell/palette.js';
import { Island } from '../../arena/Island.js';
import { ring, type Spot } from '../../rules/arena.js';
import type { Level, SceneryContext } from '../../view/Level.js';
import { addFarm, createHills, Sails } from './hills.js';
import { countHeap, HEAP_SIZE, HOLLOWS, MEADOW, meadowGround, type Meadow } from './Meadow.js';

const GLINT_SECONDS = 0.06;

/** Lamps round a hollow. One lights for each ball in it, and all turn gold and sparkle at a heap. */
class HeapLamps extends Group {
  private readonly lamps: Mesh<SphereGeometry, MeshBasicMaterial>[];
  private secondsToGlint = 0;

  constructor(
    private readonly hollow: Spot,
    private readonly context: SceneryContext<Meadow>,
  ) {
    super();
    const geometry = new SphereGeometry(0.13, 10, 6).scale(1, 0.5, 1);
    this.lamps = ring(hollow, Math.PI, HEAP_SIZE, 1.45).map((spot) => {
      const lamp = new Mesh(geometry, new MeshBasicMaterial({ toneMapped: false }));
      lamp.position.set(spot.x, meadowGround(spot) + 0.03, spot.z);
      return lamp;
    });
    this.add(...this.lamps);
  }

  step(seconds: number): void {
    const { game, particles } = this.context;
    const count = game.phase === 'over' ? 0 : countHeap(game.round?.field.balls ?? [], this.hollow);
    const isHeap = count >= HEAP_SIZE;
    this.lamps.forEach((lamp, index) => {
      lamp.material.color.set(isHeap ? palette.gold : index < count ? 'white' : '#2f6a45');
      lamp.scale.setScalar(isHeap ? 1.7 : 1);
    });
    this.secondsToGlint -= seconds;
    if (!isHeap || this.secondsToGlint > 0) return;
    this.secondsToGlint = GLINT_SECONDS;
    particles.emit({ ...GLINT, size: 0.1, outward: 5, sink: -2.5 }, { ...this.hollow, y: 0.6 });
  }
}

export const level: Level<Meadow> = {
  mode: MEADOW,
  // More sun and less sky than usual, so that the slopes show.
  lighting: { zenith: '#2f86e8', horizon: '#eafbe6', sunIntensity: 2.7, ambientIntensity: 1.45 },
  haze: '#d6f0f4',
  pullBack: 1.2,
  tune: {
    beatsAMinute: 112,
    chords: [0, 0, 3, 4, 5, 3, 4, 0],
    melody: '0247.4.2 4.2.0... 357a.7.5 6.8.4... 579.7.5. 7.5.3.5. 4.68.6.4 7...0...',
  },
  createScenery: (context) => [
    new Island(createHills(), addFarm, { isLevel: false }),
    new Sails(),
    ...HOLLOWS.map((hollow) => new HeapLamps(hollow, context)),
  ],
};
