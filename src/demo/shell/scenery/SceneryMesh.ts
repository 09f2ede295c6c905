import { Mesh, MeshLambertMaterial, type BufferGeometry } from 'three';

const DECLARATIONS = /* glsl */ `
  attribute vec3 motion; // metres of sway, metres of hop, phase
  uniform float seconds;
  uniform float excitement;
`;

const MOVEMENT = /* glsl */ `
  #include <begin_vertex>
  float gust = sin(seconds * 3.2 - position.x * 2.3 - position.z * 1.1);
  transformed += motion.x * gust * vec3(0.35, 0.15, 1.0);
  transformed.y += motion.y * mix(0.15, 1.0, excitement) * abs(sin(seconds * (5.0 + fract(motion.z) * 2.5) + motion.z));
`;

/** What a `MeshBuilder` builds: one draw call, in which flags flutter and onlookers hop. */
export class SceneryMesh extends Mesh<BufferGeometry, MeshLambertMaterial> {
  private readonly uniforms = { seconds: { value: 0 }, excitement: { value: 0 } };

  constructor(geometry: BufferGeometry) {
    super(geometry, new MeshLambertMaterial({ vertexColors: true }));
    this.material.onBeforeCompile = (shader) => {
      Object.assign(shader.uniforms, this.uniforms);
      shader.vertexShader = DECLARATIONS + shader.vertexShader.replace('#include <begin_vertex>', MOVEMENT);
    };
  }

  /** `excitement`, from 0 to 1, is how high the onlookers hop. */
  animate(seconds: number, excitement = 0): void {
    this.uniforms.seconds.value = seconds;
    this.uniforms.excitement.value = excitement;
  }
}
