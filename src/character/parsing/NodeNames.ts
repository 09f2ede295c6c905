import { PropertyBinding } from 'three';
import { FRAME } from '../base/frameNames.js';
import { UniqueNames } from '../base/UniqueNames.js';

/** Tracks find their targets by name, so a clone only animates where names are present, plain and unique. */
export class NodeNames extends UniqueNames {
  constructor() {
    super('_', Object.values(FRAME));
  }

  /** `index` names a node that the file left unnamed. */
  forNode(written: string, index: number): string {
    return this.take(PropertyBinding.sanitizeNodeName(written) || `Node${index}`);
  }
}
