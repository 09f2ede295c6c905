import { AmbientLight, PerspectiveCamera, Scene, WebGLRenderer } from 'three';
import { Inspector } from 'three-animator/inspector';
import { swing } from './swing.js';

const SIZE = 64;
const { animator, crowd, hits } = await swing(document.body.dataset.models);
new Inspector(animator);

const renderer = new WebGLRenderer({ alpha: true });
renderer.setSize(SIZE, SIZE);
const camera = new PerspectiveCamera().translateY(0.8).translateZ(3);

function pixelsCoveredBy(object) {
  renderer.render(new Scene().add(new AmbientLight(), object), camera);
  const gl = renderer.getContext();
  const pixels = new Uint8Array(SIZE * SIZE * 4);
  gl.readPixels(0, 0, SIZE, SIZE, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return pixels.filter((value, index) => index % 4 === 3 && value > 0).length;
}

console.log(JSON.stringify({ hits, pixels: [animator.root, crowd.object].map(pixelsCoveredBy) }));
