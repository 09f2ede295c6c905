import { Group, MathUtils } from 'three';
import { palette } from '../../../shell/palette.js';
import { MeshBuilder } from '../../../shell/scenery/MeshBuilder.js';
import type { Spot } from '../../rules/arena.js';

/** The arm's tilt in radians, where 0 is upright. */
const ARM = { cocked: -1.25, thrown: 0.3 };
const REWIND_SECONDS = 0.9;

/** It faces the middle of the arena. */
export class Catapult extends Group {
  private readonly arm = createArm();
  private secondsSinceShot = REWIND_SECONDS;

  constructor({ x, z }: Spot) {
    super();
    this.position.set(x, 0, z);
    this.rotation.y = Math.atan2(-x, -z);
    this.arm.position.y = 0.55;
    this.add(createFrame(), this.arm);
  }

  fire(): void {
    this.secondsSinceShot = 0;
  }

  step(seconds: number): void {
    const since = (this.secondsSinceShot += seconds);
    const rewound = MathUtils.smoothstep(since, 0.25, REWIND_SECONDS);
    const quiver = 0.12 * Math.exp(-12 * since) * Math.sin(50 * since);
    const thrown = Math.min(1, since / 0.05) * (1 - rewound);
    this.arm.rotation.x = MathUtils.lerp(ARM.cocked, ARM.thrown, thrown) + quiver;
  }
}

function createFrame() {
  const builder = new MeshBuilder();
  for (const side of [-1, 1]) {
    builder.box(palette.wood, 0.18, 0.2, 2.1, { x: side * 0.5, y: 0.35, z: -0.1 });
    builder.box(palette.wood, 0.16, 1.1, 0.16, { x: side * 0.5, y: 0.5, z: 0.4 });
    builder.box(palette.woodDark, 0.1, 1.2, 0.1, { x: side * 0.5, y: 0.5, z: -0.4, tilt: 0.75 });
    for (const z of [-0.8, 0.6]) {
      const wheel = { x: side * 0.6, y: 0.36, z, roll: (-side * Math.PI) / 2 };
      builder.cylinder(palette.red, 0.36, 0.14, wheel, 10);
      builder.cylinder(palette.gold, 0.12, 0.2, wheel, 6);
    }
  }
  builder.box(palette.blue, 1.3, 0.22, 0.24, { y: 1.45, z: 0.4 });
  builder.box(palette.woodDark, 1, 0.18, 0.18, { y: 0.45 });
  return builder.build();
}

function createArm() {
  const builder = new MeshBuilder();
  builder.box(palette.woodDark, 0.15, 1.7, 0.15);
  builder.cylinder(palette.gold, [0.18, 0.36], 0.22, { y: 1.85, z: -0.08, tilt: Math.PI / 2 });
  return builder.build();
}
