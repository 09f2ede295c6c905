import { createElement } from 'react';
import { renderToString } from 'react-dom/server';
import { Animator, defineController } from 'three-animator';
import { useAnimator, useAnimatorEvent } from 'three-animator/react';

const controller = defineController({
  layers: [{ name: 'Base', states: { Idle: { clip: 'Idle', events: [{ name: 'blink', at: 0.5 }] } } }],
});

function Guard() {
  const animator = useAnimator(null, [{ name: 'Idle', duration: 1 }], controller);
  useAnimatorEvent(animator, 'blink', () => {});
  return animator instanceof Animator && animator.state().path;
}

console.log(JSON.stringify(renderToString(createElement(Guard))));
