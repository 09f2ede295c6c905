import { Color, BackSide, BufferAttribute, MathUtils, Mesh, MeshBasicMaterial, SphereGeometry } from 'three';

export interface SkyColors {
  readonly horizon: string;
  readonly sky: string;
  readonly zenith: string;
}

/** `height` runs from -1, straight down, to 1, straight up. */
function skyColor({ horizon, sky, zenith }: SkyColors, height: number): Color {
  const { smoothstep } = MathUtils;
  const away = Math.abs(height);
  return new Color(horizon)
    .lerp(new Color(sky), smoothstep(away, -0.04, 0.2))
    .lerp(new Color(zenith), smoothstep(away, 0.1, 0.7));
}

export function paintSky({ geometry }: Mesh, colors: SkyColors): void {
  const { position, color } = geometry.attributes;
  for (let i = 0; i < position.count; i++) skyColor(colors, position.getY(i)).toArray(color.array, i * 3);
  color.needsUpdate = true;
}

/** A dome that stays around whichever camera draws it. It is black until painted. */
export function createSky(): Mesh {
  const geometry = new SphereGeometry(1, 16, 48);
  const colors = new Float32Array(geometry.attributes.position.count * 3);
  geometry.setAttribute('color', new BufferAttribute(colors, 3));
  const sky = new Mesh(
    geometry,
    new MeshBasicMaterial({ vertexColors: true, side: BackSide, fog: false, toneMapped: false }),
  );
  sky.frustumCulled = false;
  // Last of the solid things, so that only the pixels left over are shaded.
  sky.renderOrder = 100;
  sky.raycast = () => {};
  sky.onBeforeRender = (_renderer, _scene, camera) => {
    const radius = 0.95 * (camera as typeof camera & { far: number }).far;
    sky.matrixWorld.makeScale(radius, radius, radius).copyPosition(camera.matrixWorld);
  };
  return sky;
}
