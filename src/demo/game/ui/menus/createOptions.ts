import { button, element } from '../../../../common/dom/element.js';
import { RIVAL_LEVELS, type Settings } from '../../rules/Settings.js';
import { capitalize } from '../format.js';
import { toggle } from './parts.js';

/** The rival's level and the classic rules, as switches that show these settings. `extra` ends the last row. */
export function createOptions(
  settings: Settings,
  change: (changes: Partial<Settings>) => void,
  extra: HTMLElement,
): HTMLElement {
  const levels = RIVAL_LEVELS.map((rival) =>
    button({ className: 'button small' }, () => choose(rival), capitalize(rival)),
  );
  function mark(chosen: Settings['rival']): void {
    levels.forEach((level, index) => (level.ariaPressed = String(RIVAL_LEVELS[index] === chosen)));
  }
  function choose(rival: Settings['rival']): void {
    mark(rival);
    change({ rival });
  }
  mark(settings.rival);
  const segmented = element('div', { className: 'segmented', role: 'group', ariaLabel: 'Rival' }, ...levels);
  const classic = toggle(
    'Classic rules',
    settings.classic,
    (checked) => change({ classic: checked }),
    'a swing roots you',
  );
  return element(
    'div',
    { className: 'options' },
    element('div', {}, element('span', {}, 'Rival'), segmented),
    element('div', {}, classic, extra),
  );
}
