import { Field } from '../common/validation/Field.js';
import { compileLayer, compileMask } from './compileLayer.js';
import type { MaskDefinition } from './definition.js';
import type { LayerTable, State, Tables } from './tables.js';

/** The name of every overlay, and the start of its states' paths. */
export const OVERLAY_NAME = 'playClip';

/** A layer that `playClip` puts over the controller's. */
export interface OverlayDefinition {
  readonly mask?: MaskDefinition;
  readonly mode: 'override' | 'additive';
}

/** One clip on an overlay. */
export interface OverlayClipDefinition {
  readonly clip: string;
  readonly speed: number;
  readonly loop: boolean;
}

/** An overlay's table. It has one empty state, from which clips fade in and to which they fade out. */
export function compileOverlay(overlay: OverlayDefinition, tables: Tables): LayerTable {
  const mask = compileMask(new Field(overlay, "playClip's options").get('mask'), tables.parameters);
  return { ...compile(overlay, {}, tables), mask };
}

/** The state that plays a clip on an overlay. It is named after the clip, which may have any name. */
export function compileOverlayClip(
  overlay: OverlayDefinition,
  played: OverlayClipDefinition,
  tables: Tables,
): State {
  const { clip, speed, loop } = played;
  const { initial } = compile(overlay, { clip, speed, loop }, tables);
  return { ...initial, name: clip, path: `${OVERLAY_NAME}.${clip}` };
}

function compile({ mode }: OverlayDefinition, state: object, { parameters, layers }: Tables): LayerTable {
  const field = new Field({ name: OVERLAY_NAME, mode, states: { Empty: state } }, 'playClip');
  return compileLayer(field, layers.length, { parameters, clipWindowNames: new Set(), clipUses: new Map() })
    .table;
}
