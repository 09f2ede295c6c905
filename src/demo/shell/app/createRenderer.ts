import { NeutralToneMapping, WebGLRenderer } from 'three';
import type { Notices } from '../Notices.js';

/** The page's one renderer. Throws a plain message where there is no WebGL. */
export function createRenderer(canvas: HTMLCanvasElement, notices: Notices): WebGLRenderer {
  const context = canvas.getContext('webgl2', {
    alpha: false,
    antialias: true,
    powerPreference: 'high-performance',
  });
  if (!context) {
    throw new Error(
      'This demo needs WebGL 2, which this browser lacks or has turned off. Try another browser.',
    );
  }
  const renderer = new WebGLRenderer({ canvas, context });
  renderer.toneMapping = NeutralToneMapping;
  renderer.shadowMap.enabled = true;
  canvas.addEventListener('webglcontextlost', () =>
    notices.error(
      'The WebGL context was lost. Play goes on when it comes back; if it does not, reload the page.',
    ),
  );
  canvas.addEventListener('webglcontextrestored', () => notices.clear());
  return renderer;
}
