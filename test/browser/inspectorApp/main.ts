import { Inspector } from 'three-animator/inspector';
import { adventurer, fighter } from '../../inspector/support/controllers.js';
import { createFighter } from '../../inspector/support/createFighter.js';

function mount(controller = fighter, options = {}) {
  const { animator, body, play } = createFighter(controller);
  const hits: number[] = [];
  animator.observe((message) => message.type === 'event' && message.name === 'hit' && hits.push(message.at));
  Object.assign(window, { animator, body, play, hits, inspector: new Inspector(animator, options) });
}

Object.assign(window, { mount, adventurer, fighter });
