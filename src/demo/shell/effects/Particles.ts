import {
  Color,
  IcosahedronGeometry,
  InstancedMesh,
  MeshBasicMaterial,
  Object3D,
  Vector3,
  type Vector3Like,
} from 'three';
import { between, pick, seededRandom } from '../seededRandom.js';
import type { ViewClock } from './ViewClock.js';

/** How one kind of particle flies. Sizes are in metres and speeds in m/s. */
export interface Spray {
  readonly count: number;
  readonly colors: readonly string[];
  readonly size: number;
  readonly seconds: number;
  readonly outward: number;
  readonly upward: number;
  /** The speed at which it ends up sinking. */
  readonly sink: number;
  /** It is a flake that tumbles, not a puff. */
  readonly flat?: boolean;
}

interface Particle {
  readonly spray: Spray;
  readonly origin: Vector3;
  readonly velocity: Vector3;
  readonly color: Color;
  readonly born: number;
  readonly seconds: number;
  readonly size: number;
}

const CAPACITY = 500;
const DRAG = 4;

/** Dust, sparks and confetti. Each one's place is a function of its age, so it is smooth at any frame rate. */
export class Particles {
  readonly mesh = new InstancedMesh(
    new IcosahedronGeometry(1),
    new MeshBasicMaterial({ toneMapped: false }),
    CAPACITY,
  );
  private live: Particle[] = [];
  private readonly random = seededRandom(1);
  private readonly scratch = new Object3D();

  constructor(private readonly clock: ViewClock) {
    this.mesh.frustumCulled = false;
    this.mesh.setColorAt(0, new Color());
  }

  emit(spray: Spray, at: Vector3Like, delay = 0): void {
    const { random } = this;
    this.live = this.live.filter(({ born, seconds }) => born + seconds > this.clock.now);
    for (let i = 0; i < spray.count && this.live.length < CAPACITY; i++) {
      const angle = ((i + random()) / spray.count) * 2 * Math.PI;
      const speed = spray.outward * between(random, 0.4, 1);
      const rise = spray.upward * between(random, 0.3, 1);
      this.live.push({
        spray,
        origin: new Vector3().copy(at),
        velocity: new Vector3().setFromCylindricalCoords(speed, angle, rise),
        color: new Color(pick(random, spray.colors)),
        born: this.clock.now + delay,
        seconds: spray.seconds * between(random, 0.7, 1.2),
        size: spray.size * between(random, 0.6, 1.2),
      });
    }
  }

  draw(now: number): void {
    const { mesh, scratch } = this;
    mesh.count = 0;
    for (const { spray, origin, velocity, color, born, seconds, size } of this.live) {
      const age = now - born;
      if (age < 0 || age > seconds) continue;
      const coasted = (1 - Math.exp(-DRAG * age)) / DRAG;
      scratch.position.copy(origin).addScaledVector(velocity, coasted);
      scratch.position.y = Math.max(0.04, scratch.position.y - spray.sink * (age - coasted));
      scratch.scale.setScalar(size * Math.min(1, 0.4 + age * 10) * (1 - (age / seconds) ** 2));
      if (spray.flat) scratch.scale.y *= 0.12;
      const spin = spray.flat ? age * 4 + 1 : 1;
      scratch.rotation.set(velocity.x * spin, velocity.y, velocity.z * spin);
      scratch.updateMatrix();
      mesh.setMatrixAt(mesh.count, scratch.matrix);
      mesh.setColorAt(mesh.count++, color);
    }
    mesh.instanceMatrix.needsUpdate = mesh.instanceColor!.needsUpdate = true;
  }
}
