import { CanvasTexture, MeshPhongMaterial, SRGBColorSpace } from 'three';
import { palette } from './palette.js';

export const BALL_COLORS = [palette.red, palette.blue, palette.violet, '#ff6fae'];

/** Glossy paint for a `SphereGeometry`. */
export function createBallMaterial(
  color: string,
  trim: string = palette.cream,
  glow = 0.12,
): MeshPhongMaterial {
  return new MeshPhongMaterial({
    map: createPanels(color, trim),
    emissive: color,
    emissiveIntensity: glow,
    specular: '#777777',
    shininess: 70,
  });
}

/** A juggler's ball: a zigzag belt and two caps, which show it rolling. */
function createPanels(color: string, trim: string): CanvasTexture {
  const canvas = Object.assign(document.createElement('canvas'), { width: 256, height: 128 });
  const context = canvas.getContext('2d', { willReadFrequently: true })!;
  context.fillStyle = color;
  context.fillRect(0, 0, 256, 128);
  context.fillStyle = context.strokeStyle = trim;
  for (const y of [0, 114]) context.fillRect(0, y, 256, 14);
  context.lineWidth = 13;
  for (let corner = -1; corner <= 13; corner++) context.lineTo((corner * 256) / 12, corner % 2 ? 55 : 73);
  context.stroke();
  return Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace });
}
