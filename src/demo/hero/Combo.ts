import type { BaseAnimator } from 'three-animator';
import { SWINGS } from './heroController.js';

/**
 * Turns presses into swings. The `attack` trigger waits only a quarter of a second, so a press made earlier in a
 * swing is counted here, and handed over when that swing's `chain` window opens.
 */
export class Combo {
  private queued = 0;

  constructor(private readonly animator: BaseAnimator) {
    animator.on('chain', ({ phase }) => {
      if (phase !== 'open' || this.queued === 0) return;
      this.queued--;
      animator.trigger('attack');
    });
    animator.attach({ 'Arms.Rest': { enter: () => void (this.queued = 0) } });
  }

  press(): void {
    const { animator } = this;
    // An earlier press in the same step may be about to start a swing.
    animator.update(0);
    const swing = SWINGS.indexOf(animator.state('Arms').name);
    const hasRoom = swing >= 0 && swing + this.queued < SWINGS.length - 1;
    if (hasRoom && !animator.isOpen('chain')) this.queued++;
    else animator.trigger('attack');
  }
}
