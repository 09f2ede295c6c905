import {
  BackSide,
  CylinderGeometry,
  Float32BufferAttribute,
  Group,
  Mesh,
  MeshBasicMaterial,
  RingGeometry,
  SphereGeometry,
} from 'three';
import { BALL_COLORS, createBallMaterial } from '../../shell/ballMaterial.js';
import { createBlobShadow } from '../../shell/blobShadow.js';
import { BALL_RADIUS } from '../rules/Ball.js';

const GLOW = { transparent: true, depthWrite: false, toneMapped: false };

/** The meshes that every ball's view is cloned from. Keep it in the scene, hidden, to be freed with it. */
export class BallParts extends Group {
  readonly plain: { color: string; mesh: Mesh }[];
  readonly golden: { color: string; mesh: Mesh };
  readonly flash = new Mesh(
    new SphereGeometry(BALL_RADIUS, 20, 14),
    new MeshBasicMaterial({ toneMapped: false }),
  );
  readonly shadow = createBlobShadow(BALL_RADIUS * 1.5);
  /** Lies under a ball that a swing would take. */
  readonly halo = new Mesh(
    new RingGeometry(0.37, 0.44, 28).rotateX(-Math.PI / 2).translate(0, 0.03, 0),
    new MeshBasicMaterial({ ...GLOW, opacity: 0.9 }),
  );
  /** Stands over a golden ball. */
  readonly beam = createBeam();

  constructor() {
    super();
    const paint = (color: string, trim?: string, glow?: number) => ({
      color,
      mesh: new Mesh(this.flash.geometry, createBallMaterial(color, trim, glow)),
    });
    this.plain = BALL_COLORS.map((color) => paint(color));
    this.golden = paint('#ffc61f', '#fff3b0', 0.25);
    this.shadow.material.opacity = 0.42;
    this.visible = false;
    this.add(
      this.flash,
      this.shadow,
      this.halo,
      this.beam,
      this.golden.mesh,
      ...this.plain.map(({ mesh }) => mesh),
    );
  }
}

function createBeam(): Mesh {
  const geometry = new CylinderGeometry(0.3, 0.5, 4, 16, 1, true).translate(0, 2, 0);
  const { position } = geometry.attributes;
  const colors = Array.from({ length: position.count }, (_, i) => [
    1,
    0.9,
    0.5,
    position.getY(i) < 1 ? 0.8 : 0,
  ]);
  geometry.setAttribute('color', new Float32BufferAttribute(colors.flat(), 4));
  return new Mesh(geometry, new MeshBasicMaterial({ ...GLOW, vertexColors: true, side: BackSide }));
}
