import { AnimationClip, Bone, Group, NumberKeyframeTrack } from 'three';
import { Animator, defineController } from 'three-animator';
import { Inspector } from 'three-animator/inspector';
import { setController } from 'three-animator/tools';
import { adventurer, fighter } from '../../inspector/support/controllers.js';
import { createFighter } from '../../inspector/support/createFighter.js';

function mount(controller = fighter, options = {}) {
  const { animator, body, play } = createFighter(controller);
  const hits: number[] = [];
  animator.observe((message) => message.type === 'event' && message.name === 'hit' && hits.push(message.at));
  Object.assign(window, { animator, body, play, hits, inspector: new Inspector(animator, options) });
}

/** Opens the editor, with nothing locked, on a chain of bones. Every clip raises the Head from 0 to 1. */
async function mountEditor(lengths, definition = { layers: [{ name: 'Layer', states: { State: {} } }] }) {
  const body = new Group();
  const head = ['Root', 'Hips', 'Spine', 'Head'].reduce(
    (parent, name) => {
      const bone = Object.assign(new Bone(), { name });
      parent.add(bone);
      return bone;
    },
    body as Group | Bone,
  );
  const clips = lengths.map(
    ({ name, duration }) =>
      new AnimationClip(name, duration, [new NumberKeyframeTrack('Head.position[y]', [0, duration], [0, 1])]),
  );
  const animator = new Animator(body, clips, defineController(definition));
  const container = document.body.appendChild(document.createElement('div'));
  container.style.cssText = 'position: fixed; inset: 0';
  const inspector = new Inspector(animator, {
    container,
    reliesOn: { parameters: [], layers: [], windows: [] },
  });
  Object.assign(window, { animator, head, inspector });
  await inspector.edit();
}

Object.assign(window, { mount, mountEditor, setController, adventurer, fighter });
