import { element } from '../../../common/dom/element.js';
import { RIVAL_LEVELS, type Settings } from '../rules/Settings.js';

/** The rival's level and the classic rules, as switches that show these settings. */
export function createOptions(settings: Settings, change: (changes: Partial<Settings>) => void): HTMLElement {
  const levels = RIVAL_LEVELS.map((rival) =>
    element(
      'button',
      { className: 'button small', onclick: () => choose(rival) },
      rival[0].toUpperCase() + rival.slice(1),
    ),
  );
  function mark(chosen: Settings['rival']): void {
    levels.forEach((button, index) => (button.ariaPressed = String(RIVAL_LEVELS[index] === chosen)));
  }
  function choose(rival: Settings['rival']): void {
    mark(rival);
    change({ rival });
  }
  mark(settings.rival);
  const classic = element('input', { type: 'checkbox', checked: settings.classic });
  classic.onchange = () => change({ classic: classic.checked });
  return element(
    'div',
    { className: 'options' },
    element('span', {}, 'Rival'),
    element('div', { className: 'segmented', role: 'group', ariaLabel: 'Rival' }, ...levels),
    element(
      'label',
      {},
      element('span', {}, 'Classic rules', element('small', {}, 'a swing roots you')),
      classic,
    ),
  );
}
