import {
  ConeGeometry,
  Group,
  InstancedMesh,
  Mesh,
  MeshBasicMaterial,
  Object3D,
  RingGeometry,
  SphereGeometry,
} from 'three';
import { BALL_COLORS, createBallMaterial } from '../shell/ballMaterial.js';
import { createBlobShadow } from '../shell/blobShadow.js';
import { palette } from '../shell/palette.js';
import { BALL_RADIUS } from './MeleeBall.js';
import type { Knight } from './Knight.js';
import type { Melee } from './Melee.js';

const scratch = new Object3D();
scratch.rotation.order = 'YXZ';

/** The balls, the soft shadow under everything, and the ring and arrow that mark the chosen knight. */
export class MeleeView extends Group {
  private readonly balls: InstancedMesh[];
  private readonly shadows: InstancedMesh;
  private readonly ring = new Mesh(
    new RingGeometry(0.62, 0.82, 40).rotateX(-Math.PI / 2),
    new MeshBasicMaterial({ color: palette.gold, toneMapped: false }),
  );

  constructor(maxKnights: number) {
    super();
    const sphere = new SphereGeometry(BALL_RADIUS, 14, 10);
    this.balls = BALL_COLORS.map(
      (color) => new InstancedMesh(sphere, createBallMaterial(color), maxKnights / 2),
    );
    const { geometry, material } = createBlobShadow(0.6);
    this.shadows = new InstancedMesh(geometry, material, maxKnights * 1.5);
    for (const mesh of [...this.balls, this.shadows]) mesh.frustumCulled = false;
    const arrow = new ConeGeometry(0.32, 0.6, 12).rotateX(Math.PI).translate(0, 2.7, 0);
    this.ring.add(new Mesh(arrow, this.ring.material));
    this.add(...this.balls, this.shadows, this.ring);
  }

  draw({ balls, knights }: Melee, chosen: Knight): void {
    for (const mesh of [...this.balls, this.shadows]) {
      mesh.count = 0;
      mesh.instanceMatrix.needsUpdate = true;
    }
    balls.forEach(({ x, y, z, heading, rolled }, i) => {
      const mesh = this.balls[i % this.balls.length];
      scratch.position.set(x, y, z);
      scratch.rotation.set(rolled, heading, 0.6);
      scratch.updateMatrix();
      mesh.setMatrixAt(mesh.count++, scratch.matrix);
      this.addShadow(x, z, 0.7);
    });
    for (const { x, z } of knights) this.addShadow(x, z, 1);
    this.ring.position.set(chosen.x, 0.04, chosen.z);
  }

  private addShadow(x: number, z: number, size: number): void {
    this.shadows.setMatrixAt(
      this.shadows.count++,
      scratch.matrix.makeScale(size, 1, size).setPosition(x, 0, z),
    );
  }
}
