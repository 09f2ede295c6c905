import { Float32BufferAttribute, Group, Mesh, MeshBasicMaterial, RingGeometry } from 'three';
import type { Spot } from '../rules/arena.js';
import { FLAT, type Ground } from '../rules/ground.js';
import { HALF_ARC } from '../rules/Judge.js';
import type { ViewClock } from '../../shell/effects/ViewClock.js';
import { layOnGround } from './layOnGround.js';

const POOL = 8;
const SECONDS = 0.34;

/** A flat band of radius 1 that is clear on its inner edge, centred on +z. */
function createBand(inner: number, halfArc: number): RingGeometry {
  const band = new RingGeometry(inner, 1, 40, 1, -Math.PI / 2 - halfArc, 2 * halfArc).rotateX(-Math.PI / 2);
  const colors = Array.from({ length: 82 }, (_, i) => {
    const taper = halfArc < Math.PI ? Math.min(1, 3 * Math.sin((Math.PI * (i - 41)) / 40)) : 1;
    return [1, 1, 1, i < 41 ? 0 : taper];
  });
  return band.setAttribute('color', new Float32BufferAttribute(colors.flat(), 4));
}

/** Marks that spread over the ground and fade: shock rings, and the arc that a swing reached. */
export class Ripples {
  readonly group = new Group();
  private readonly shapes = { ring: createBand(0.72, Math.PI), arc: createBand(0.5, HALF_ARC) };
  private readonly pool = Array.from({ length: POOL }, (_, index) => {
    const material = new MeshBasicMaterial({
      vertexColors: true,
      transparent: true,
      depthWrite: false,
      toneMapped: false,
    });
    // Both shapes start in the scene, so that both are freed with it.
    const mesh = new Mesh(index % 2 ? this.shapes.ring : this.shapes.arc, material);
    this.group.add(mesh);
    return { mesh, born: -Infinity, from: 0, to: 0 };
  });

  constructor(
    private readonly clock: ViewClock,
    private readonly ground: Ground,
  ) {}

  ring(at: Spot, radius: number, color: string): void {
    this.start(this.shapes.ring, at, color, radius * 0.2, radius);
  }

  arc(at: Spot & { heading: number }, radius: number, color: string): void {
    this.start(this.shapes.arc, at, color, radius * 0.85, radius * 1.05).rotateY(at.heading);
  }

  draw(now: number): void {
    for (const { mesh, born, from, to } of this.pool) {
      const left = 1 - Math.max(0, now - born) / SECONDS;
      mesh.visible = left > 0;
      if (!mesh.visible) continue;
      mesh.scale.setScalar(to + (from - to) * left ** 3);
      mesh.material.opacity = Math.min(0.9, left * 1.3);
    }
  }

  private start(shape: RingGeometry, at: Spot, color: string, from: number, to: number): Mesh {
    const oldest = this.pool
      .filter(({ mesh }) => mesh.geometry === shape)
      .reduce((a, b) => (a.born <= b.born ? a : b));
    Object.assign(oldest, { born: this.clock.now, from, to });
    // A flat band needs some clearance over curved ground.
    layOnGround(oldest.mesh, this.ground, at, this.ground === FLAT ? 0.05 : 0.2);
    oldest.mesh.material.color.set(color);
    return oldest.mesh;
  }
}
