import { messageOf } from '../../common/validation/messages.js';
import type { Address } from '../analysis/address.js';

/** Why a draft cannot play. */
export interface Problem {
  readonly text: string;
  /** The part at fault. It is empty if the error names none. */
  readonly address: Address;
}

/** One step of a path as `Field` writes it: `.key`, `[3]` or `["any key"]`. */
const STEP = /\.?([a-z_$][\w$]*)|\[(\d+|"(?:[^"\\]|\\.)*")\]/gi;
const LOCATED = new RegExp(`^Controller at ((?:${STEP.source})+): (?<text>.*)$`, 'is');

/** Splits the validator's error, "Controller at layers[0].weight: …", into its address and its text. */
export function problemOf(error: unknown): Problem {
  const message = messageOf(error);
  const match = LOCATED.exec(message);
  if (!match) return { text: message, address: [] };
  const address = [...match[1].matchAll(STEP)].map(
    ([, key, literal]) => key ?? (JSON.parse(literal) as string | number),
  );
  return { text: match.groups!.text, address };
}
