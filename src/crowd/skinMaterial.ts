import type { IUniform, Material, Texture } from 'three';

/** Texels in a row of the bone texture: a whole number of matrices, three texels each. */
export const TEXTURE_WIDTH = 1536;

export type SkinUniforms = {
  readonly crowdBones: IUniform<Texture | null>;
  readonly crowdJointCount: IUniform<number>;
};

const DECLARATIONS = /* glsl */ `
  uniform highp sampler2D crowdBones;
  uniform int crowdJointCount;
  attribute vec4 crowdJoints;
  attribute vec4 crowdWeights;

  mat3x4 crowdJoint(float joint) {
    int texel = (gl_InstanceID * crowdJointCount + int(joint)) * 3;
    ivec2 at = ivec2(texel % ${TEXTURE_WIDTH}, texel / ${TEXTURE_WIDTH});
    return mat3x4(
      texelFetch(crowdBones, at, 0),
      texelFetch(crowdBones, at + ivec2(1, 0), 0),
      texelFetch(crowdBones, at + ivec2(2, 0), 0)
    );
  }
`;

const BLEND = /* glsl */ `
  mat3x4 crowdSkin = crowdJoint(crowdJoints.x) * crowdWeights.x;
  if (crowdWeights.y > 0.0) crowdSkin += crowdJoint(crowdJoints.y) * crowdWeights.y;
  if (crowdWeights.z > 0.0) crowdSkin += crowdJoint(crowdJoints.z) * crowdWeights.z;
  if (crowdWeights.w > 0.0) crowdSkin += crowdJoint(crowdJoints.w) * crowdWeights.w;
`;

const NORMAL = /* glsl */ `
  objectNormal = vec4(objectNormal, 0.0) * crowdSkin;
  #ifdef USE_TANGENT
    objectTangent = vec4(objectTangent, 0.0) * crowdSkin;
  #endif
`;

/** A copy of a built-in material that takes its skinning from the crowd's bone texture. */
export function skinMaterial(source: Material, uniforms: SkinUniforms): Material {
  const material = source.clone();
  material.customProgramCacheKey = () => `crowd ${source.customProgramCacheKey()}`;
  material.onBeforeCompile = (shader, renderer) => {
    source.onBeforeCompile(shader, renderer);
    Object.assign(shader.uniforms, uniforms);
    shader.vertexShader = shader.vertexShader
      .replace('#include <skinning_pars_vertex>', DECLARATIONS)
      .replace('void main() {', `void main() {${BLEND}`)
      .replace('#include <skinnormal_vertex>', NORMAL)
      .replace('#include <skinning_vertex>', 'transformed = vec4(transformed, 1.0) * crowdSkin;');
  };
  return material;
}
