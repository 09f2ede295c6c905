import { Animator, defineController } from 'three-animator';
import { loadCharacter, prepareCharacter } from 'three-animator/character';
import { Crowd } from 'three-animator/crowd';
import { setController } from 'three-animator/tools';

const controller = defineController({
  parameters: { attack: { type: 'trigger' } },
  layers: [
    {
      name: 'Base',
      states: {
        Idle: { clip: 'Idle' },
        Attack: { clip: 'Attack', loop: false, events: [{ name: 'hit', at: 0.5 }] },
      },
      transitions: [{ from: 'Idle', to: 'Attack', when: ['attack'] }],
    },
  ],
});

/** The guest swings once on an animator, and once in a crowd. */
export async function swing(folder) {
  const [guest, donor] = await Promise.all(
    ['guest', 'knight'].map((name) => loadCharacter(`${folder}${name}.glb`)),
  );
  const character = prepareCharacter(guest, { donor });
  const [body, template] = [character.instantiate(), character.instantiate()];
  const animator = new Animator(body.root, body.clips, controller, body);
  const crowd = new Crowd(template.root, template.clips, controller, template);
  const hits = [];
  for (const [name, player] of Object.entries({ animator, member: crowd.add() })) {
    player.on('hit', () => hits.push(name));
    player.trigger('attack');
    setController(player, controller);
  }
  animator.update(5);
  crowd.update(5);
  return { animator, crowd, hits };
}
