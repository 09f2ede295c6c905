import { DataTexture, FloatType, RGBAFormat } from 'three';
import { MATRIX_SIZE } from '../template/Joint.js';

/** Every member's joint matrices, one after another, at three texels a matrix. */
export class BoneTexture {
  /** The texture's data: `rowSize` numbers for each member. */
  rows: Float32Array = new Float32Array(0);
  readonly rowSize: number;
  /** Whether `rows` has changed since it was last sent to the GPU. */
  changed = false;
  /** Shaders hold this, so that the texture can be replaced as it grows. */
  readonly uniform = { value: new DataTexture() };

  constructor(readonly jointCount: number) {
    this.rowSize = jointCount * MATRIX_SIZE;
  }

  /** The longer side, in texels. */
  get size(): number {
    return this.uniform.value.image.width;
  }

  /** The texture stays about square, since a GPU limits each side. No matrix is split between two lines. */
  resize(capacity: number): void {
    const texels = Math.max((capacity * this.rowSize) / 4, 1);
    const width = 3 * Math.ceil(Math.sqrt(texels) / 3);
    const height = Math.ceil(texels / width);
    const rows = new Float32Array(width * height * 4);
    rows.set(this.rows.subarray(0, rows.length));
    this.rows = rows;
    this.dispose();
    this.uniform.value = new DataTexture(rows, width, height, RGBAFormat, FloatType);
    this.uniform.value.needsUpdate = true;
  }

  copyMember(from: number, to: number): void {
    const { rowSize } = this;
    this.rows.copyWithin(to * rowSize, from * rowSize, (from + 1) * rowSize);
    this.changed = true;
  }

  upload(): void {
    if (this.changed) this.uniform.value.needsUpdate = true;
    this.changed = false;
  }

  dispose(): void {
    this.uniform.value.dispose();
  }
}
