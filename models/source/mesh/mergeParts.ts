import { Box3, Color, MathUtils, Triangle, Vector3, type BufferGeometry } from 'three';
import type { Bone } from '../Skeleton.js';
import { weightsOf, type Part } from './Part.js';

/** Flat vertex data. Colours (linear RGBA), joints and weights are four bytes a vertex. */
export interface MeshData {
  positions: number[];
  normals: number[];
  colors: number[];
  joints: number[];
  weights: number[];
  indices: number[];
}

/** Faces that meet at a sharper angle than this keep a hard edge. */
const CREASE = Math.cos(MathUtils.degToRad(62));
/** Each part darkens and cools towards its foot, which parts it from its neighbours in any light. */
const SHADE = new Color(0.64, 0.68, 0.82);

interface Corner {
  position: Vector3;
  faceNormal: Vector3;
  angle: number;
}

/** Welds parts into one indexed, smooth-shaded, skinned mesh. */
export function mergeParts(parts: Part[], bones: Bone[]): MeshData {
  const mesh: MeshData = { positions: [], normals: [], colors: [], joints: [], weights: [], indices: [] };
  for (const part of parts) addPart(mesh, part, bones);
  return mesh;
}

function addPart(mesh: MeshData, { shape, paint, skin }: Part, bones: Bone[]): void {
  const corners = cornersOf(shape);
  const { min, max } = new Box3().setFromPoints(corners.map((corner) => corner.position));
  const welded = new Map<string, number>();
  for (const corner of corners) {
    const { position } = corner;
    const normal = smoothNormal(corner, corners);
    const key = [...position, ...normal].map((value) => Math.round(value * 1e4)).join();
    if (!welded.has(key)) {
      welded.set(key, mesh.positions.length / 3);
      mesh.positions.push(...position);
      mesh.normals.push(...normal);
      mesh.colors.push(...colorAt(paint, MathUtils.inverseLerp(min.y, max.y, position.y)));
      const [from, to, share] = weightsOf(skin, position);
      const second = Math.round(share * 255);
      // glTF wants joint 0 wherever the weight is 0.
      mesh.joints.push(second < 255 ? bones.indexOf(from) : 0, second > 0 ? bones.indexOf(to) : 0, 0, 0);
      mesh.weights.push(255 - second, second, 0, 0);
    }
    mesh.indices.push(welded.get(key)!);
  }
}

/** Three corners a face, leaving out the faces that collapse at a lathe's poles. */
function cornersOf(shape: BufferGeometry): Corner[] {
  const positions = shape.getAttribute('position');
  const indices = shape.index!.array;
  const corners: Corner[] = [];
  for (let index = 0; index < indices.length; index += 3) {
    const points = [0, 1, 2].map((k) => new Vector3().fromBufferAttribute(positions, indices[index + k]));
    const face = new Triangle(...points);
    if (face.getArea() < 1e-7) continue;
    const faceNormal = face.getNormal(new Vector3());
    points.forEach((position, k) => {
      const edgeTo = (step: number) => points[(k + step) % 3].clone().sub(position);
      corners.push({ position, faceNormal, angle: edgeTo(1).angleTo(edgeTo(2)) });
    });
  }
  return corners;
}

function smoothNormal(corner: Corner, corners: Corner[]): Vector3 {
  const normal = new Vector3();
  for (const other of corners) {
    const touches = other.position.distanceToSquared(corner.position) < 1e-10;
    if (touches && other.faceNormal.dot(corner.faceNormal) > CREASE) {
      normal.addScaledVector(other.faceNormal, other.angle);
    }
  }
  return normal.normalize();
}

function colorAt(paint: Part['paint'], height: number): number[] {
  if (paint === 'glow') return [255, 255, 255, 255];
  const shade = SHADE.clone().lerp(new Color(1, 1, 1), MathUtils.smoothstep(height, -0.1, 0.7));
  return [...new Color(paint).multiply(shade), 1].map((value) => Math.round(value * 255));
}
