import type { IUniform, Material, Texture } from 'three';

// three's own chunks place an instance by `instanceMatrix`, so the member's matrix goes by that name.
const DECLARATIONS = /* glsl */ `
  #define USE_INSTANCING
  uniform highp sampler2D crowdBones;
  attribute vec4 crowdJoints, crowdWeights, crowdRow0, crowdRow1, crowdRow2, crowdInstance;
  attribute float crowdRigid;
  varying vec3 vCrowdTint;
  mat4 instanceMatrix;

  mat3x4 crowdJoint(float joint) {
    int texel = int(crowdInstance.w + joint) * 3;
    int width = textureSize(crowdBones, 0).x;
    ivec2 at = ivec2(texel % width, texel / width);
    return mat3x4(
      texelFetch(crowdBones, at, 0),
      texelFetch(crowdBones, at + ivec2(1, 0), 0),
      texelFetch(crowdBones, at + ivec2(2, 0), 0)
    );
  }
`;

const BLEND = /* glsl */ `
  mat3x4 crowdRows = crowdJoint(crowdJoints.x) * crowdWeights.x;
  if (crowdWeights.y > 0.0) crowdRows += crowdJoint(crowdJoints.y) * crowdWeights.y;
  if (crowdWeights.z > 0.0) crowdRows += crowdJoint(crowdJoints.z) * crowdWeights.z;
  if (crowdWeights.w > 0.0) crowdRows += crowdJoint(crowdJoints.w) * crowdWeights.w;
  mat4 crowdSkin = transpose(mat4(crowdRows));
  instanceMatrix = transpose(mat4(mat3x4(crowdRow0, crowdRow1, crowdRow2)));
  if (crowdRigid > 0.5) {
    instanceMatrix *= crowdSkin;
    crowdSkin = mat4(1.0);
  }
  vCrowdTint = crowdInstance.rgb;
`;

const SKIN_NORMAL = /* glsl */ `
  objectNormal = mat3(crowdSkin) * objectNormal;
  #ifdef USE_TANGENT
    objectTangent = mat3(crowdSkin) * objectTangent;
  #endif
`;

// three's chunk assumes that an instance has no shear, which a turned part under an uneven scale does have.
const PLACE_NORMAL = /* glsl */ `
  #include <defaultnormal_vertex>
  transformedNormal = normalMatrix * (objectNormal * inverse(mat3(instanceMatrix)));
  #ifdef FLIP_SIDED
    transformedNormal = -transformedNormal;
  #endif
`;

/** Makes `material`, a copy of `source`, take its skinning from the bone texture on a `WebGLRenderer`. */
export function addGlslSkinning(material: Material, source: Material, bones: IUniform<Texture>): void {
  material.customProgramCacheKey = () => `crowd ${source.customProgramCacheKey()}`;
  material.onBeforeCompile = (shader, renderer) => {
    source.onBeforeCompile(shader, renderer);
    shader.uniforms.crowdBones = bones;
    shader.vertexShader = (DECLARATIONS + shader.vertexShader)
      .replace('void main() {', `void main() {${BLEND}`)
      .replace('#include <skinnormal_vertex>', SKIN_NORMAL)
      .replace('#include <defaultnormal_vertex>', PLACE_NORMAL)
      .replace('#include <skinning_vertex>', 'transformed = (crowdSkin * vec4(transformed, 1.0)).xyz;');
    shader.fragmentShader = `varying vec3 vCrowdTint;\n${shader.fragmentShader}`.replace(
      '#include <color_fragment>',
      '#include <color_fragment>\ndiffuseColor.rgb *= vCrowdTint;',
    );
  };
}
