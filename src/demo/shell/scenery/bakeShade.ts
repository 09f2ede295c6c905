import { BufferAttribute, CanvasTexture, SRGBColorSpace, type BufferGeometry } from 'three';
import { SUN_OFFSET } from '../Environment.js';
import type { SceneryMesh } from './SceneryMesh.js';

const SIZE = 1024;
const SHADE = '#adb4da';

/**
 * Paints the shadows of fixed scenery on a floor at y = 0, once, so that they cost nothing a frame and
 * show at any quality. `reach` is half the side of the painted square, in metres.
 */
export function bakeShade(floor: SceneryMesh, casters: BufferGeometry, reach: number): void {
  const sharp = createContext();
  sharp.fillStyle = sharp.strokeStyle = SHADE;
  sharp.setTransform(SIZE / (2 * reach), 0, 0, SIZE / (2 * reach), SIZE / 2, SIZE / 2);
  // The stroke closes the seams between triangles.
  sharp.lineWidth = (2 * reach) / SIZE;
  sharp.lineJoin = 'bevel';
  const { position, normal } = casters.attributes;
  for (let i = 0; i < position.count; i += 3) {
    const sunward =
      normal.getX(i) * SUN_OFFSET.x + normal.getY(i) * SUN_OFFSET.y + normal.getZ(i) * SUN_OFFSET.z;
    if (sunward < 0 || position.getY(i) + position.getY(i + 1) + position.getY(i + 2) <= 0) continue;
    sharp.beginPath();
    for (let k = i; k < i + 3; k++) {
      const run = Math.max(0, position.getY(k)) / SUN_OFFSET.y;
      sharp.lineTo(position.getX(k) - SUN_OFFSET.x * run, position.getZ(k) - SUN_OFFSET.z * run);
    }
    sharp.closePath();
    sharp.fill();
    sharp.stroke();
  }

  const soft = createContext();
  soft.filter = 'blur(1.5px)';
  soft.drawImage(sharp.canvas, 0, 0);
  floor.material.map = Object.assign(new CanvasTexture(soft.canvas), {
    colorSpace: SRGBColorSpace,
    flipY: false,
  });
  mapFromAbove(floor.geometry, reach);
}

function createContext(): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement('canvas'), { width: SIZE, height: SIZE });
  // Keeps the canvas off the GPU, where thousands of tiny paths are slow.
  const context = canvas.getContext('2d', { willReadFrequently: true })!;
  context.fillStyle = 'white';
  context.fillRect(0, 0, SIZE, SIZE);
  return context;
}

function mapFromAbove(geometry: BufferGeometry, reach: number): void {
  const { position } = geometry.attributes;
  const uv = new BufferAttribute(new Float32Array(position.count * 2), 2);
  for (let i = 0; i < position.count; i++) {
    uv.setXY(i, 0.5 + position.getX(i) / (2 * reach), 0.5 + position.getZ(i) / (2 * reach));
  }
  geometry.setAttribute('uv', uv);
}
