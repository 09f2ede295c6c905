import type { Mask } from '../../controller/tables.js';
import type { Layer } from './Layer.js';

/**
 * How much of a layer those above it leave showing, from 0 to 1. It goes by the names in the masks, and not by a
 * body's bones and tracks, so that it is the same with any body or none. The layers' clips must be up to date.
 */
export function visibleShare(layer: Layer, layers: readonly Layer[]): number {
  let share = 1;
  for (const above of layers.slice(layers.indexOf(layer) + 1)) {
    if (above.table.additive) continue;
    const reach = holds(above.table.mask, layer) ? 1 : above.weight.outside;
    share *= 1 - above.weight.value * reach * filledShare(above);
  }
  return share > 1e-12 ? share : 0;
}

/** Whether a mask surely holds every bone that a layer moves. */
function holds(mask: Mask | null, { table, weight }: Layer): boolean {
  if (!mask || mask.include.length + mask.exclude.length === 0) return true;
  const inner = table.mask;
  if (!inner || weight.outside > 0) return false;
  const includesAll =
    mask.include.length === 0 ||
    (inner.include.length > 0 && inner.include.every((bone) => mask.include.includes(bone)));
  return includesAll && mask.exclude.every((bone) => inner.exclude.includes(bone));
}

/** The share of a layer that plays whole clips. An empty state covers nothing, and a direct blend only what it moves. */
function filledShare({ playheads }: Layer): number {
  let share = 0;
  for (const playhead of playheads) {
    for (const { source, weight } of playhead.motion.clips) {
      if (source.clip && source.use.covers !== 'moved') share += playhead.weight * weight;
    }
  }
  return share;
}
