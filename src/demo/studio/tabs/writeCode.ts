import { ROLES, type Character, type Role } from 'three-animator/character';

const ROLES_IN_CODE: readonly Role[] = ['idle', 'walk', 'run', 'attack', 'wave'];

/** What to call the knight's file beside this character's, or null if the code borrows nothing from it. */
export function donorFileOf({ borrowed, model }: Character): string | null {
  if (!borrowed.some(({ role, kind }) => kind === 'retargeted' && ROLES_IN_CODE.includes(role))) return null;
  return model.files.some((file) => file.toLowerCase() === 'knight.glb') ? 'donor-knight.glb' : 'knight.glb';
}

/** A TypeScript module that plays the character as it now is. Names appear only in string literals. */
export function writeCode(character: Character, keepsOwnHeight: boolean): string {
  const donor = donorFileOf(character);
  const options = [...(donor ? ['donor'] : []), 'profile', ...(keepsOwnHeight ? ["height: 'own'"] : [])];
  const loadDonor = `\n  // The knight lends the clips that this character lacks.
  const donor = await loadCharacter(address(${literal(donor)}));`;
  return `import { Animator, defineController } from 'three-animator';
import { loadCharacter, prepareCharacter, type Profile } from 'three-animator/character';

const files = ${literal(character.model.files)};

const profile: Profile = ${writeProfile(character)};

${writeController(character.hit)}

/**
 * Loads the files from beside \`base\`. Add \`root\` to your scene, then:
 *
 *   animator.on('hit', () => console.log('hit'));
 *   animator.set('speed', 3); // metres a second
 *   animator.trigger('attack');
 *   animator.update(seconds); // every frame
 */
export async function createHero(base: string | URL = import.meta.url) {
  const address = (file: string) => new URL(encodeURIComponent(file), base);
  const model = await loadCharacter(files.map(address));${donor ? loadDonor : ''}
  const body = prepareCharacter(model, { ${options.join(', ')} }).instantiate();
  return { root: body.root, animator: new Animator(body.root, body.clips, controller, body) };
}
`;
}

/** The values in force, so that the code does not depend on what is worked out automatically. */
function writeProfile({ roles, profile, maskBone, scale, facing, hidden, hit }: Character): string {
  const listed = ROLES.filter((role) => ROLES_IN_CODE.includes(role) || profile.roles?.[role] !== undefined);
  const lines = [
    'version: 1,',
    'roles: {',
    ...listed.map((role) => `  ${role}: ${literal(roles[role])},`),
    '},',
    ...Object.entries({ maskBone, scale, facing, hidden, hit }).map(
      ([key, value]) => `${key}: ${literal(value)},`,
    ),
  ];
  return `{\n${lines.map((line) => `  ${line}\n`).join('')}}`;
}

function writeController(hit: number): string {
  return `const controller = defineController({
  parameters: {
    speed: { type: 'float' },
    // 1 swings and waves with the whole body; 0 leaves the legs running.
    standing: { type: 'float', default: 0 },
    attack: { type: 'trigger', expiresAfter: 0.25 },
    wave: { type: 'trigger', expiresAfter: 0.25 },
  },
  layers: [
    {
      name: 'Base',
      states: {
        Idle: { clip: 'Idle' },
        Move: { blend: { by: 'speed', children: [{ clip: 'Walk', at: 1 }, { clip: 'Run', at: 3 }] } },
      },
      transitions: [
        { from: 'Idle', to: 'Move', when: [['speed', '>', 0.1]] },
        { from: 'Move', to: 'Idle', when: [['speed', '<=', 0.1]] },
      ],
    },
    {
      name: 'Arms',
      mask: { include: ['Spine'], outside: 'standing' },
      states: {
        Rest: {},
        Attack: { clip: 'Attack', loop: false, events: [{ name: 'hit', at: ${hit} }] },
        Wave: { clip: 'Wave', loop: false },
      },
      transitions: [
        { from: 'Rest', to: 'Attack', when: ['attack'], duration: 0.1 },
        { from: 'Rest', to: 'Wave', when: ['wave'] },
        { from: ['Attack', 'Wave'], to: 'Rest', exitTime: 1 },
      ],
    },
  ],
});`;
}

/** Also escapes what could end a script tag, break a line or hide text. */
function literal(value: string | number | null | readonly string[]): string {
  if (typeof value === 'object' && value) return `[${value.map(literal).join(', ')}]`;
  return JSON.stringify(value).replace(/[<>\p{C}\p{Zl}\p{Zp}]/gu, (found) => {
    return `\\u{${found.codePointAt(0)!.toString(16)}}`;
  });
}
