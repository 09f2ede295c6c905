// The twin of glslSkinning.ts for `WebGPURenderer`. It is loaded on demand, so WebGL pages never fetch it.
import type { IUniform, Material, Texture } from 'three';
import {
  attribute,
  cross,
  Fn,
  int,
  ivec2,
  mat3,
  materialColor,
  normalLocal,
  positionLocal,
  select,
  tangentLocal,
  texture,
  textureSize,
  vec3,
  vec4,
} from 'three/tsl';
import type { Node, NodeBuilder, NodeMaterial } from 'three/webgpu';

/** A matrix, as its three top rows. */
type Rows = Node<'vec4'>[];

/** `WebGPURenderer` reads these on three's classic materials too. */
type WithNodes = Material &
  Partial<Pick<NodeMaterial, 'positionNode' | 'castShadowPositionNode' | 'colorNode'>>;

const vec4Attribute = (name: string) => attribute<'vec4'>(name, 'vec4');

/** Makes a material take its skinning from the bone texture, in its shadow too. */
export function addNodeSkinning(material: WithNodes, bones: IUniform<Texture>): void {
  const { positionNode, castShadowPositionNode, colorNode } = material;
  material.positionNode = placeVertex(bones, positionNode);
  if (castShadowPositionNode) material.castShadowPositionNode = placeVertex(bones, castShadowPositionNode);
  const tint = vec4(vec4Attribute('crowdInstance').rgb, 1);
  material.colorNode = vec4((colorNode ?? materialColor) as Node<'vec4'>).mul(tint);
  // Before 0.188, three would give two classic materials one shader however their nodes differ.
  if (!('isNodeMaterial' in material)) material.customProgramCacheKey = () => material.uuid;
  material.needsUpdate = true;
}

/** As on a plain mesh, the material's own `positionNode` runs after skinning and before placing. */
function placeVertex(bones: IUniform<Texture>, ownPosition: Node | null | undefined): Node<'vec3'> {
  return Fn(({ geometry }: NodeBuilder) => {
    const joints = blendJoints(bones);
    const isRigid = attribute<'float'>('crowdRigid', 'float').greaterThan(0.5);
    const identity = [vec4(1, 0, 0, 0), vec4(0, 1, 0, 0), vec4(0, 0, 1, 0)];
    const skin = joints.map((row, i) => select(isRigid, identity[i], row).toVar());
    const part = joints.map((row, i) => select(isRigid, row, identity[i]).toVar());
    const member = ['crowdRow0', 'crowdRow1', 'crowdRow2'].map(vec4Attribute);
    const hasNormals = geometry!.hasAttribute('normal');

    positionLocal.assign(transform(skin, positionLocal, 1));
    if (hasNormals) normalLocal.assign(transform(skin, normalLocal, 0));
    if (ownPosition) positionLocal.assign(ownPosition);
    if (hasNormals) normalLocal.assign(transformNormal(member, transformNormal(part, normalLocal)));
    if (geometry!.hasAttribute('tangent')) {
      tangentLocal.assign(transform(member, transform(joints, tangentLocal, 0), 0));
    }
    return transform(member, transform(part, positionLocal, 1), 1);
  })();
}

function blendJoints(bones: IUniform<Texture>): Rows {
  const map = texture(bones.value).onObjectUpdate(() => bones.value);
  const width = int(textureSize(map, int(0)).x).toVar();
  const [joints, weights, instance] = ['crowdJoints', 'crowdWeights', 'crowdInstance'].map(vec4Attribute);
  const influences = (['x', 'y', 'z', 'w'] as const).map((each) => {
    const texel = int(instance.w.add(joints[each])).mul(3).toVar();
    const y = texel.div(width).toVar();
    return [0, 1, 2].map((row) => map.load(ivec2(texel.sub(y.mul(width)).add(row), y)).mul(weights[each]));
  });
  return influences.reduce((sum, rows) => sum.map((row, i) => row.add(rows[i]))).map((row) => row.toVar());
}

/** `w` is 1 for a point, and 0 for a direction. */
function transform([x, y, z]: Rows, vector: Node<'vec3'>, w: number): Node<'vec3'> {
  const column = vec4(vector, w).toVar();
  return vec3(x.dot(column), y.dot(column), z.dot(column));
}

/** By the inverse transpose, whose rows are the cross products of the others, over the determinant. */
function transformNormal(rows: Rows, normal: Node<'vec3'>): Node<'vec3'> {
  const [x, y, z] = rows.map((row) => row.xyz);
  return normal.mul(mat3(cross(y, z), cross(z, x), cross(x, y))).div(x.dot(cross(y, z)));
}
