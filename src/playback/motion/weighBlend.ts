import type { Blend } from '../../controller/tables.js';
import type { ParameterValues } from '../parameters/Parameters.js';
import { triangulate, type BlendMesh } from './triangulate.js';
import { weighByBands } from './weighByBands.js';
import { weighByTriangles } from './weighByTriangles.js';

/** Made when a blend is first played, and shared by all its animators. */
const workspaces = new WeakMap<Blend, { readonly weights: number[]; mesh: BlendMesh | null }>();

/** Gives the weight of each of a blend's children. The list is written over by the next call for that blend. */
export function weighBlend(blend: Blend, values: ParameterValues): readonly number[] {
  let workspace = workspaces.get(blend);
  if (!workspace) workspaces.set(blend, (workspace = { weights: blend.children.map(() => 0), mesh: null }));
  const { weights } = workspace;
  if (blend.method === 'direct') {
    for (let i = 0; i < weights.length; i++) weights[i] = Math.max(values.read(blend.weights[i]), 0);
    if (blend.normalize) normalize(weights);
    return weights;
  }
  const x = values.numbers[blend.xParameter];
  const y = blend.yParameter < 0 ? 0 : values.numbers[blend.yParameter];
  if (blend.method !== 'triangles') {
    weighByBands(blend, x, y, weights);
    if (normalize(weights)) return weights;
  }
  // Triangles also take over where no band reaches, which is only ever outside the children.
  weighByTriangles((workspace.mesh ??= triangulate(blend)), x, y, weights);
  return weights;
}

/** Makes the weights sum to 1. Returns false, and leaves them, if they are all 0. */
function normalize(weights: number[]): boolean {
  let total = 0;
  for (const weight of weights) total += weight;
  if (!(total > 0)) return false;
  for (let i = 0; i < weights.length; i++) weights[i] /= total;
  return true;
}
