import { oneLayer } from './trace.js';

/** A quarter of a second into a one-second fade to an attack, with its window open. */
export function midSwing() {
  const Attack = {
    clip: 'Attack',
    loop: false,
    events: [{ name: 'hit', at: 0.5 }],
    windows: [{ name: 'blade', from: 0.2, to: 0.6 }],
  };
  const transitions = [{ from: 'Idle', to: 'Attack', when: ['go'], duration: 1 }];
  const animator = oneLayer({ Idle: { clip: 'Idle' }, Attack }, transitions, {
    go: { type: 'trigger' },
    speed: { type: 'float' },
  });
  animator.set('speed', 3);
  animator.trigger('go');
  animator.update(0.25);
  return animator;
}
