import {
  BufferAttribute,
  Color,
  Group,
  IcosahedronGeometry,
  InstancedMesh,
  LatheGeometry,
  MeshBasicMaterial,
  Object3D,
  Vector2,
  Vector3,
  type BufferGeometry,
} from 'three';
import type { Character } from 'three-animator/character';
import { palette } from '../../shell/palette.js';

const UP = new Vector3(0, 1, 0);
const MASKED = new Color(palette.gold);
const UNMASKED = new Color('#7df3e6');
const OUTLINE = new Color(palette.ink);
/** Metres, at a scale of 1. */
const MAX_BONE_RADIUS = 0.02;

interface Joint {
  readonly node: Object3D;
  readonly parent: Joint | undefined;
  readonly isMasked: boolean;
  readonly position: Vector3;
}

/** A body's bones, drawn through its skin. Those under the mask bone are gold. */
export class SkeletonView extends Group {
  /** The mean of the joints' places, as of the last `follow`. */
  readonly centre = new Vector3();
  private readonly boneShape = faceted(spindle(1));
  private readonly jointShape = faceted(new IcosahedronGeometry(1));
  /** Fatter copies, drawn first in ink, so that a bone shows on a skin of its own colour. */
  private readonly outlines = [faceted(spindle(1.55)), faceted(new IcosahedronGeometry(1.4))];
  private readonly material = new MeshBasicMaterial({
    vertexColors: true,
    depthTest: false,
    transparent: true,
    toneMapped: false,
    fog: false,
  });
  private readonly scratch = new Object3D();
  private readonly along = new Vector3();
  private joints: Joint[] = [];
  private meshes: InstancedMesh[] = [];
  private maxRadius = MAX_BONE_RADIUS;

  setCharacter(root: Object3D, character: Character): void {
    this.joints = findJoints(root, character);
    this.maxRadius = MAX_BONE_RADIUS * character.scale;
    for (const mesh of this.meshes) mesh.removeFromParent().dispose();
    const { boneShape, jointShape, outlines } = this;
    this.meshes = [boneShape, jointShape, ...outlines].map((shape, order) => {
      const mesh = new InstancedMesh(shape, this.material, this.joints.length);
      const isOutline = outlines.includes(shape);
      this.joints.forEach((joint, index) => {
        // A bone runs from the parent joint, and turns with it.
        const owner = shape === boneShape ? joint.parent : joint;
        mesh.setColorAt(index, isOutline ? OUTLINE : owner?.isMasked ? MASKED : UNMASKED);
      });
      return Object.assign(mesh, { frustumCulled: false, renderOrder: isOutline ? 5 : 6 + order });
    });
    for (const order of [0, 1]) this.meshes[order + 2].instanceMatrix = this.meshes[order].instanceMatrix;
    this.add(...this.meshes);
  }

  /** Each joint's name and place in the world, as of the last `follow`. */
  get positions(): Map<string, Vector3> {
    return new Map(this.joints.map(({ node, position }) => [node.name, position]));
  }

  /** Call once the body's world matrices are current. */
  follow(): void {
    const { scratch, along, joints } = this;
    const [bones, balls] = this.meshes;
    this.centre.set(0, 0, 0);
    joints.forEach(({ node, parent, position }, index) => {
      this.centre.addScaledVector(position.setFromMatrixPosition(node.matrixWorld), 1 / joints.length);
      const length = along.subVectors(position, parent?.position ?? position).length();
      const width = Math.min(length * 0.11, this.maxRadius);
      scratch.position.copy(parent?.position ?? position);
      scratch.quaternion.setFromUnitVectors(UP, length > 0 ? along.divideScalar(length) : UP);
      scratch.scale.set(width, length, width);
      scratch.updateMatrix();
      bones.setMatrixAt(index, scratch.matrix);
      scratch.position.copy(position);
      scratch.scale.setScalar(Math.max(width * 0.75, this.maxRadius * 0.25));
      scratch.updateMatrix();
      balls.setMatrixAt(index, scratch.matrix);
    });
    bones.instanceMatrix.needsUpdate = balls.instanceMatrix.needsUpdate = true;
  }
}

/** Parents come first. */
function findJoints(root: Object3D, { model, maskBone, boneMap }: Character): Joint[] {
  const names = new Set(model.bones);
  // Lines from a root on the floor to the hips and to each control bone would only hide the legs.
  const aboveHips = new Set<Object3D>();
  if (boneMap.Hips) root.getObjectByName(boneMap.Hips)?.traverseAncestors((node) => aboveHips.add(node));
  const joints: Joint[] = [];
  const pending: [Object3D, Joint | undefined, boolean][] = [[root, undefined, false]];
  for (const [node, parent, isUnderMask] of pending) {
    const isMasked = isUnderMask || node.name === maskBone;
    const joint = names.has(node.name) ? { node, parent, isMasked, position: new Vector3() } : undefined;
    if (joint) joints.push(joint);
    const anchor = aboveHips.has(node) ? undefined : (joint ?? parent);
    for (const child of node.children) pending.push([child, anchor, isMasked]);
  }
  return joints;
}

/** From the origin to y = 1, and widest near its start. */
function spindle(radius: number): BufferGeometry {
  return new LatheGeometry(
    [new Vector2(0, 0), new Vector2(radius, 0.18), new Vector2(0, 1)],
    4,
  ).toNonIndexed();
}

/** Gives each face a shade of its own, so that an unlit shape still looks solid. */
function faceted(geometry: BufferGeometry): BufferGeometry {
  geometry.computeVertexNormals();
  const { normal } = geometry.attributes;
  const shades = Float32Array.from({ length: normal.count * 3 }, (_, index) => {
    const vertex = Math.floor(index / 3);
    return 0.78 + 0.25 * normal.getX(vertex) + 0.15 * normal.getZ(vertex);
  });
  return geometry.setAttribute('color', new BufferAttribute(shades, 3));
}
