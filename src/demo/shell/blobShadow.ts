import { DataTexture, LinearFilter, MathUtils, Mesh, MeshBasicMaterial, PlaneGeometry } from 'three';
import { palette } from './palette.js';

const SIZE = 32;

/** White, fading to clear at the rim. */
function createSoftDisc(): DataTexture {
  const pixels = new Uint8Array(SIZE * SIZE * 4).fill(255);
  const middle = (SIZE - 1) / 2;
  for (let i = 0; i < SIZE * SIZE; i++) {
    const distance = Math.hypot((i % SIZE) - middle, Math.floor(i / SIZE) - middle) / middle;
    pixels[i * 4 + 3] = 255 * (1 - MathUtils.smoothstep(distance, 0.3, 1));
  }
  return Object.assign(new DataTexture(pixels, SIZE, SIZE), {
    magFilter: LinearFilter,
    minFilter: LinearFilter,
    needsUpdate: true,
  });
}

/** A soft dark disc just above y = 0, which grounds a thing where there are no shadow maps. */
export function createBlobShadow(radius: number): Mesh<PlaneGeometry, MeshBasicMaterial> {
  return new Mesh(
    new PlaneGeometry(radius * 2, radius * 2).rotateX(-Math.PI / 2).translate(0, 0.02, 0),
    new MeshBasicMaterial({
      map: createSoftDisc(),
      color: palette.ink,
      opacity: 0.35,
      transparent: true,
      depthWrite: false,
    }),
  );
}
