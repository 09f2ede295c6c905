import type { Batch } from './Batch.js';

/** A member's place in the crowd's buffers. It moves when an earlier member is removed. */
export class InstanceSlot {
  constructor(
    readonly batch: Batch,
    public index: number,
    readonly vacate: (slot: InstanceSlot) => void,
  ) {}
}
