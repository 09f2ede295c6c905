import { ROLES, type Character, type Role } from 'three-animator/character';
import { nameOfRole } from '../../cast/describeBorrowing.js';
import { element } from '../../../common/dom/element.js';
import { heading, hint, iconButton } from '../ui/fields.js';
import { ICONS } from '../ui/icons.js';
import type { Tab, TabContext } from '../ui/Tab.js';

const FIRST_COURSE_ROLE = ROLES.indexOf('walkStart');
/** The options before the clips: automatic, then none of them. */
const SPECIAL = [undefined, null];

/** Which clip plays each role. */
export function rolesTab(context: TabContext): Tab {
  context.preview.showClip();
  const rows = ROLES.map((role) => createRow(role, context));
  const elements = rows.map((each) => each.element);
  return {
    content: [
      hint('The scenes ask for roles. One with no clip is borrowed.'),
      heading('In the game'),
      ...elements.slice(0, FIRST_COURSE_ROLE),
      heading('On the course'),
      ...elements.slice(FIRST_COURSE_ROLE),
    ],
    refresh: () => rows.forEach((each) => each.refresh()),
  };
}

function createRow(role: Role, { store, preview, choose }: TabContext) {
  const label = nameOfRole(role);
  const names = preview.character.model.clips.map(({ name }) => name);
  const values = [...SPECIAL, ...names];
  const select = element('select', { ariaLabel: `Clip for ${label}` });
  select.append(new Option(), new Option(), ...names.map((name) => new Option(name, name)));
  const key = (role[0].toUpperCase() + role.slice(1)) as Capitalize<Role>;
  const play = () => preview.playClip(preview.character.clipMap[key]);
  select.onchange = () => {
    const chosen = Object.entries({ ...store.choices.roles, [role]: values[select.selectedIndex] });
    const kept = chosen.filter(([, clip]) => clip !== undefined);
    const roles = kept.length > 0 ? Object.fromEntries(kept) : undefined;
    // A hit placed on one attack means nothing on another.
    choose(role === 'attack' ? { roles, hit: undefined } : { roles });
    play();
  };

  function refresh(): void {
    const { character } = preview;
    const chosen = Math.max(0, values.indexOf(store.choices.roles?.[role]));
    const source = sourceOf(role, character);
    select.options[0].text = chosen === 0 ? `Auto: ${source}` : 'Automatic';
    select.options[1].text = chosen === 1 ? `Borrowed: ${source}` : 'Borrow';
    select.selectedIndex = chosen;
    select.classList.toggle('borrowed', character.roles[role] === null);
  }
  const parts = [element('span', {}, label), select, iconButton(`Play ${label}`, ICONS.play, play)];
  return { element: element('div', { className: 'field' }, ...parts), refresh };
}

function sourceOf(role: Role, { roles, borrowed }: Character): string {
  const borrowing = borrowed.find((each) => each.role === role);
  if (!borrowing) return roles[role]!;
  if (borrowing.kind === 'stand-in') return 'a stand-in';
  return borrowing.kind === 'reused' ? `made from ${borrowing.from}` : `the knight's ${borrowing.from}`;
}
