import { AmbientLight, PerspectiveCamera, Scene, WebGLRenderer } from 'three';
import { loadCharacter, prepareCharacter } from 'three-animator/character';

const SIZE = 64;
const renderer = new WebGLRenderer();
renderer.setSize(SIZE, SIZE);
const scene = new Scene().add(new AmbientLight('white', 3));
const camera = new PerspectiveCamera();
camera.position.set(3, 1, 3);
camera.lookAt(0, 0.8, 0);

/** Draws a dropped character once, frees it, and tells what happened. */
async function show(transfer: DataTransfer) {
  const model = await loadCharacter(transfer);
  const body = prepareCharacter(model).instantiate();
  renderer.render(scene.add(body.root), camera);
  const gl = renderer.getContext();
  const pixels = new Uint8Array(SIZE * SIZE * 4);
  gl.readPixels(0, 0, SIZE, SIZE, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  const sumOf = (part: Uint8Array) =>
    [0, 1, 2].map((channel) =>
      part.reduce((sum, value, index) => sum + (index % 4 === channel ? value : 0), 0),
    );
  const [colour, upperColour] = [sumOf(pixels), sumOf(pixels.subarray(pixels.length / 2))];
  body.dispose();
  model.dispose();
  const { geometries, textures } = renderer.info.memory;
  return { name: model.name, warnings: model.warnings, colour, upperColour, left: { geometries, textures } };
}

addEventListener('dragover', (event) => event.preventDefault());
addEventListener('drop', (event) => {
  event.preventDefault();
  Object.assign(window, { shown: show(event.dataTransfer!) });
});
