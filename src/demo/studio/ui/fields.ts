import type { Character } from 'three-animator/character';
import { createIcon } from '../../shell/createIcon.js';
import { element } from '../../../common/dom/element.js';

export function button(label: string, onclick: () => void, className = 'small'): HTMLButtonElement {
  return element('button', { className: `button ${className}`, onclick }, label);
}

export function iconButton(label: string, icon: string, onclick: () => void): HTMLButtonElement {
  const properties = { className: 'button small', ariaLabel: label, title: label, onclick };
  return element('button', properties, createIcon(icon));
}

export function hint(text: string): HTMLElement {
  return element('p', { className: 'hint' }, text);
}

export function heading(text: string): HTMLElement {
  return element('h3', { className: 'label' }, text);
}

export function row(...children: (Node | string)[]): HTMLElement {
  return element('div', { className: 'row' }, ...children);
}

/** A control with its name before it. */
export function field(name: string, ...controls: (Node | string)[]): HTMLElement {
  return element('label', { className: 'field' }, element('span', {}, name), ...controls);
}

export function slider(label: string, min: number, max: number, step: number): HTMLInputElement {
  return element('input', { type: 'range', ariaLabel: label, min: `${min}`, max: `${max}`, step: `${step}` });
}

/** A choice among all that the character can play. */
export function clipSelect(
  label: string,
  { clips }: Character,
  chosen: string,
  onPick: (clip: string) => void,
): HTMLSelectElement {
  const select = element('select', { ariaLabel: label, onchange: () => onPick(select.value) });
  for (const { name } of clips) select.add(new Option(name, name, false, name === chosen));
  return select;
}
