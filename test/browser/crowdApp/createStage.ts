import {
  BoxGeometry,
  Color,
  DirectionalLight,
  HemisphereLight,
  Mesh,
  MeshLambertMaterial,
  PerspectiveCamera,
  Scene,
  WebGLRenderer,
} from 'three';

const [WIDTH, HEIGHT] = [256, 144];

async function createRenderer(kind: string): Promise<any> {
  if (kind === 'WebGLRenderer') return new WebGLRenderer();
  const { WebGPURenderer } = await import('three/webgpu');
  const renderer = new WebGPURenderer({ forceWebGL: kind === 'WebGLBackend' });
  await renderer.init();
  if (!renderer.backend[`is${kind}`]) throw new Error(`The renderer did not start on its ${kind}.`);
  return renderer;
}

/** A floor under a low sun. `kind` is `WebGLRenderer`, `WebGPUBackend` or `WebGLBackend`. */
export async function createStage(kind: string) {
  const renderer = await createRenderer(kind);
  renderer.setSize(WIDTH, HEIGHT);
  renderer.shadowMap.enabled = true;
  const sun = Object.assign(new DirectionalLight('white', 2), { castShadow: true });
  sun.position.set(-4, 5, 2);
  const floor = new Mesh(new BoxGeometry(20, 0.01, 20), new MeshLambertMaterial());
  floor.receiveShadow = true;
  const scene = new Scene().add(sun, floor, new HemisphereLight('white', 'black'));
  scene.background = new Color('skyblue');
  const camera = new PerspectiveCamera(40, WIDTH / HEIGHT).translateY(2.5).translateZ(4);
  camera.lookAt(0, 0.7, 0);

  async function draw(object) {
    // `WebGPURenderer` redraws a shadow only once in each of the page's frames.
    for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame);
    renderer.render(scene.add(object), camera);
    scene.remove(object);
    const context = new OffscreenCanvas(WIDTH, HEIGHT).getContext('2d')!;
    context.drawImage(renderer.domElement, 0, 0);
    return context.getImageData(0, 0, WIDTH, HEIGHT);
  }
  return { draw, renderer, scene, camera, sun };
}

/** How many pixels plainly differ. */
export function differing({ data: a }: ImageData, { data: b }: ImageData) {
  let count = 0;
  for (let i = 0; i < a.length; i += 4) {
    if ([0, 1, 2].some((channel) => Math.abs(a[i + channel] - b[i + channel]) > 12)) count++;
  }
  return count;
}
