import {
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  type Matrix4,
  type BufferGeometry,
  type Color,
} from 'three';

/** Four numbers each: the top rows of the member's matrix, then its tint with the number of its first joint. */
const ATTRIBUTES = ['crowdRow0', 'crowdRow1', 'crowdRow2', 'crowdInstance'];
const STRIDE = ATTRIBUTES.length * 4;

/** The per-instance attributes that all of a crowd's meshes share. */
export class InstanceBuffer {
  private readonly buffer: InstancedInterleavedBuffer;
  private readonly values: Float32Array;

  constructor(readonly capacity: number) {
    this.values = new Float32Array(capacity * STRIDE);
    this.buffer = new InstancedInterleavedBuffer(this.values, STRIDE);
  }

  attachTo(geometry: BufferGeometry): void {
    ATTRIBUTES.forEach((name, i) =>
      geometry.setAttribute(name, new InterleavedBufferAttribute(this.buffer, 4, i * 4)),
    );
  }

  write(instance: number, { elements }: Matrix4, tint: Color, firstJoint: number): void {
    const { values } = this;
    let to = instance * STRIDE;
    for (let row = 0; row < 3; row++) {
      for (let column = 0; column < 4; column++) values[to++] = elements[column * 4 + row];
    }
    values[to] = tint.r;
    values[to + 1] = tint.g;
    values[to + 2] = tint.b;
    values[to + 3] = firstJoint;
  }

  upload(): void {
    this.buffer.needsUpdate = true;
  }
}
