import {
  BoxGeometry,
  Color,
  DirectionalLight,
  Group,
  HemisphereLight,
  Mesh,
  MeshLambertMaterial,
  PerspectiveCamera,
  Scene,
  WebGLRenderer,
} from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { Animator, defineController } from 'three-animator';
import { Crowd } from 'three-animator/crowd';

const [WIDTH, HEIGHT] = [320, 180];
const controller = defineController({
  layers: [
    { name: 'Base', states: { Run: { clip: 'Run' } } },
    { name: 'Arms', mask: { include: ['Spine'] }, states: { Rest: {}, Attack: { clip: 'Attack' } } },
  ],
});

/** Runs in the page: draws three knights as a crowd and as plain animators, and compares the pixels. */
export async function compareCrowd() {
  const { scene: knight, animations } = await new GLTFLoader().loadAsync('/models/knight.glb');
  const rigidPart = new Mesh(new BoxGeometry(0.2, 0.2, 0.7), new MeshLambertMaterial({ color: 'magenta' }));
  knight.getObjectByName('LeftHand')!.add(rigidPart.translateY(0.2).rotateX(0.5));
  knight.traverse((node) =>
    Object.assign(node, { castShadow: true, receiveShadow: true, frustumCulled: false }),
  );
  const { draw, renderer } = createStage();

  const crowd = new Crowd(knight, animations, controller);
  const plain = new Group();
  for (let i = 0; i < 3; i++) {
    const root = clone(knight);
    const member = crowd.add();
    plain.add(root);
    for (const { position, quaternion } of [root, member]) {
      position.x = (i - 1) * 1.8;
      quaternion.setFromAxisAngle(plain.up, i - 0.7);
    }
    for (const animator of [new Animator(root, animations, controller), member]) {
      animator.crossFade('Arms.Attack', { duration: 0.3 });
      animator.update(0.1 + 0.15 * i);
    }
  }
  const [empty, expected, drawn] = [new Group(), plain, crowd.object].map(draw);
  const fewCalls = renderer.info.render.calls;
  crowd.members[1].tint.set('red');
  const tinted = draw(crowd.object);
  // Growing replaces the bone texture and the instance buffers.
  for (let i = 0; i < 60; i++) crowd.add().position.y = -50;
  const grown = draw(crowd.object);
  const manyCalls = renderer.info.render.calls;
  const texturesBefore = renderer.info.memory.textures;
  crowd.dispose();
  return {
    covered: differing(empty, expected),
    wrong: differing(drawn, expected),
    tinted: differing(tinted, drawn),
    wrongAfterGrowing: differing(grown, tinted),
    calls: [fewCalls, manyCalls],
    texturesFreed: texturesBefore - renderer.info.memory.textures,
  };
}

function createStage() {
  const renderer = new WebGLRenderer();
  renderer.setSize(WIDTH, HEIGHT);
  renderer.shadowMap.enabled = true;
  const sun = Object.assign(new DirectionalLight('white', 2), { castShadow: true });
  sun.position.set(-4, 5, -2);
  const floor = Object.assign(new Mesh(new BoxGeometry(20, 0.01, 20), new MeshLambertMaterial()), {
    receiveShadow: true,
  });
  const scene = Object.assign(new Scene().add(sun, floor, new HemisphereLight()), {
    background: new Color('skyblue'),
  });
  const camera = new PerspectiveCamera(40, WIDTH / HEIGHT).translateY(2.5).translateZ(4.5);
  camera.lookAt(0, 0.7, 0);
  function draw(object) {
    renderer.render(scene.add(object), camera);
    scene.remove(object);
    const gl = renderer.getContext();
    const pixels = new Uint8Array(WIDTH * HEIGHT * 4);
    gl.readPixels(0, 0, WIDTH, HEIGHT, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    return pixels;
  }
  return { draw, renderer };
}

function differing(a: Uint8Array, b: Uint8Array) {
  let count = 0;
  for (let i = 0; i < a.length; i += 4)
    if ([0, 1, 2].some((c) => Math.abs(a[i + c] - b[i + c]) > 12)) count++;
  return count;
}
