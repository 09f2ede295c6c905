import { Group, MathUtils, Mesh, SphereGeometry } from 'three';
import { BALL_COLORS, createBallMaterial } from '../../shell/ballMaterial.js';
import { palette } from '../../shell/palette.js';
import { addFlag } from '../../shell/scenery/cloth.js';
import { around, MeshBuilder } from '../../shell/scenery/MeshBuilder.js';
import type { SceneryMesh } from '../../shell/scenery/SceneryMesh.js';
import { groundUnder, type Block, type Point } from '../runner/layout.js';
import type { Race } from '../race/Race.js';

const BALL_RADIUS = 0.24;

export const colorOfBall = (index: number): string => BALL_COLORS[index % BALL_COLORS.length];

/** The things on the track that play changes: balls, crates, springs and flags. */
export class Props extends Group {
  private readonly balls = new Map<Point, Mesh>();
  private readonly crates = new Map<Block, Mesh>();
  private readonly springs = new Map<Point, { mesh: Mesh; bouncedAt: number }>();
  private readonly flags = new Map<Point, { waiting: SceneryMesh; reached: SceneryMesh }>();

  constructor(private readonly race: Race) {
    super();
    const { balls, blocks, springs, checkpoints } = race.layout;
    const sphere = new SphereGeometry(BALL_RADIUS, 16, 12);
    const materials = BALL_COLORS.map((color) => createBallMaterial(color));
    balls.forEach((ball, index) =>
      this.balls.set(ball, this.put(new Mesh(sphere, materials[index % materials.length]), ball)),
    );
    for (const block of blocks.filter(({ kind }) => kind === 'crates')) {
      const floor = groundUnder(block, race.layout);
      const stack = createCrates(block.to - block.from, block.top - floor);
      this.crates.set(block, this.put(stack, { x: (block.from + block.to) / 2, y: floor }));
    }
    for (const spring of springs) {
      this.springs.set(spring, { mesh: this.put(createToadstool(), spring), bouncedAt: -1000 });
    }
    for (const spot of checkpoints.slice(1)) {
      const [waiting, reached] = [palette.cream, palette.red].map((color) =>
        this.put(createFlag(color), spot),
      );
      this.flags.set(spot, { waiting, reached });
    }
  }

  bounce(spring: Point, now: number): void {
    this.springs.get(spring)!.bouncedAt = now;
  }

  /** `idleSeconds` drives the motion that is only for show. */
  draw(now: number, idleSeconds: number): void {
    const { picked, track, checkpoint } = this.race;
    for (const [ball, mesh] of this.balls) {
      mesh.visible = !picked.has(ball);
      mesh.position.y = ball.y + 0.06 * Math.sin(idleSeconds * 3 + ball.x);
      mesh.rotation.set(0.5, idleSeconds * 1.6 + ball.x, 0.5);
    }
    for (const [block, mesh] of this.crates) mesh.visible = track.stands(block);
    for (const { mesh, bouncedAt } of this.springs.values()) {
      const age = MathUtils.clamp(now - bouncedAt, 0, 2);
      const tall = 1 + 0.9 * Math.exp(-5 * age) * Math.sin(age * 24);
      mesh.scale.set(tall ** -0.3, tall, tall ** -0.3);
    }
    for (const [spot, { waiting, reached }] of this.flags) {
      reached.visible = spot.x <= checkpoint.x;
      waiting.visible = !reached.visible;
      reached.animate(idleSeconds);
    }
  }

  private put<Prop extends Mesh>(mesh: Prop, { x, y }: Point): Prop {
    mesh.position.set(x, y, 0);
    mesh.castShadow = true;
    this.add(mesh);
    return mesh;
  }
}

function createCrates(size: number, height: number): Mesh {
  const builder = new MeshBuilder();
  for (let y = 0; y < height - size / 2; y += size) {
    for (const z of [-size / 2, size / 2]) {
      builder.at(
        { x: builder.between(-0.04, 0.04), y, z, turn: builder.between(-0.1, 0.1), scale: size },
        () => {
          builder.box(builder.vary('#e0a862'), 0.9, 1, 0.9);
          for (let side = 0; side < 4; side++)
            builder.at(around((side * Math.PI) / 2, 0.45), () => addBracing(builder));
        },
      );
    }
  }
  return builder.build();
}

/** The frame and the diagonal on one face of a crate 1 m across. */
function addBracing(builder: MeshBuilder): void {
  for (const y of [0, 0.87]) builder.box(palette.wood, 0.96, 0.13, 0.07, { y });
  for (const x of [-0.42, 0.42]) builder.box(palette.wood, 0.13, 1, 0.06, { x });
  builder.box(palette.woodDark, 0.12, 1.14, 0.04, { x: 0.4, y: 0.1, roll: Math.PI / 4 });
}

function createToadstool(): Mesh {
  const builder = new MeshBuilder();
  builder.cylinder(palette.cream, [0.3, 0.24], 0.2);
  builder.cylinder(palette.red, [0.6, 0.66], 0.08, { y: 0.14 }, 12);
  builder.cylinder(palette.red, [0.66, 0.42], 0.2, { y: 0.22 }, 12);
  builder.cone(palette.red, 0.42, 0.07, { y: 0.42 }, 12);
  for (let spot = 0; spot < 7; spot++) {
    builder.ball(palette.cream, 0.1, {
      ...around(spot * 0.9, 0.5),
      y: 0.34,
      tilt: -0.7,
      scale: [1.1, 0.4, 1],
    });
  }
  return builder.build();
}

function createFlag(color: string): SceneryMesh {
  const builder = new MeshBuilder();
  builder.cylinder(palette.stone, [0.26, 0.18], 0.2, { z: -1.1 });
  addFlag(builder, { z: -1.1 }, color, 2.4);
  return builder.build();
}
