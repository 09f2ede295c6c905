import { hasCorpus } from '../support/corpus.js';
import { KAYKIT, KNIGHT, loadRaw, QUATERNIUS } from '../support/realCharacters.js';
import { choose, flags } from './flags.js';

const SUBJECTS = [
  { name: 'knight', path: KNIGHT, spine: 'Spine', roles: ['Idle', 'Walk', 'Run', 'Attack'] },
  {
    name: 'KayKit',
    path: KAYKIT,
    spine: 'spine',
    roles: ['Idle', 'Walking_A', 'Running_A', '1H_Melee_Attack_Chop'],
  },
  {
    name: 'Quaternius',
    path: QUATERNIUS,
    spine: 'DEF-spine001',
    roles: ['Idle_Loop', 'Walk_Loop', 'Jog_Fwd_Loop', 'Sword_Attack'],
  },
];

export type Subject = Awaited<ReturnType<typeof loadSubjects>>[number];

export function loadSubjects() {
  const available = SUBJECTS.slice(0, hasCorpus ? undefined : 1);
  const chosen = choose(
    'character',
    Object.fromEntries(available.map((each) => [each.name, each])),
    flags.character,
  );
  return Promise.all(
    chosen.map(async ({ name, path, spine, roles }) => {
      const { clips, copy } = await loadRaw(path);
      const [idle, walk, run, attack] = roles.map((role) => clips.find((clip) => clip.name === role)!);
      return { name, spine, clips, copy, idle, walk, run, attack };
    }),
  );
}
