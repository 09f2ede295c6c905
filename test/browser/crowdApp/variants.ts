import {
  BoxGeometry,
  DataTexture,
  Mesh,
  MeshLambertMaterial,
  MeshStandardMaterial,
  SphereGeometry,
  Vector3,
} from 'three';

function addPart(knight, geometry, material = new MeshLambertMaterial({ color: 'orange' })) {
  const part = new Mesh(geometry, material);
  knight.getObjectByName('LeftHand').add(part.translateY(0.2).rotateX(0.5));
  return part;
}

const ball = () => new SphereGeometry(0.4, 16, 12);
const bodyOf = (knight) => knight.getObjectByProperty('isSkinnedMesh', true);

/** Changes to the knight that a crowd must draw as three does. */
export const VARIANTS = {
  'a rigid part': (knight) => addPart(knight, new BoxGeometry(0.2, 0.2, 0.7)),
  'a mirrored part': (knight) => addPart(knight, ball().toNonIndexed()).scale.setX(-1),
  'a mirrored root': (knight) => knight.scale.setX(-1),
  'an unevenly scaled part': (knight) => addPart(knight, ball()).scale.set(2, 0.3, 1),
  'an unevenly scaled skin'(knight) {
    const inner = knight.clone(false).add(...knight.children);
    knight.add(inner);
    inner.scale.set(1.8, 0.7, 1);
  },
  'a normal map on tangents'(knight) {
    const normalMap = Object.assign(new DataTexture(Uint8Array.of(230, 128, 180, 255)), {
      needsUpdate: true,
    });
    const geometry = ball();
    geometry.computeTangents();
    addPart(knight, geometry, new MeshStandardMaterial({ normalMap }) as any);
  },
  'a pivot'(knight) {
    // Older releases of three have none.
    if (!('pivot' in knight)) return;
    knight.getObjectByName('Spine').pivot = new Vector3(0.3, 0.6, 0);
    addPart(knight, new BoxGeometry(0.2, 0.2, 0.7)).pivot = new Vector3(0, 1, 0);
  },
  'a matrix set by hand'(knight) {
    const spine = knight.getObjectByName('Spine');
    spine.matrixAutoUpdate = false;
    spine.matrix.makeShear(0, 0, 0.5, 0, 0, 0).setPosition(0, 0.3, 0);
  },
};

export const WEBGL_VARIANTS = {
  'a material with defines'(knight) {
    const { material } = bodyOf(knight);
    material.defines = { ...material.defines, SHADE: 'vec3(0.0, 1.0, 0.0)' };
    material.onBeforeCompile = (shader) => {
      const line = '#include <color_fragment>';
      shader.fragmentShader = shader.fragmentShader.replace(line, `${line}\ndiffuseColor.rgb *= SHADE;`);
    };
  },
};

export const NODE_VARIANTS = {
  async 'a node material'(knight) {
    const [{ MeshLambertNodeMaterial }, tsl] = await Promise.all([
      import('three/webgpu'),
      import('three/tsl'),
    ]);
    const material = new MeshLambertNodeMaterial();
    material.colorNode = tsl.vec3(0.1, 0.8, 0.2);
    material.positionNode = tsl.positionLocal.add(tsl.normalLocal.mul(0.1));
    addPart(knight, ball(), material as any);
  },
};
