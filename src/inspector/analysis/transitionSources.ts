import type { TransitionDefinition } from '../../index.js';
import { isWithin } from './outlineLayers.js';

export function sourcesOf({ from }: TransitionDefinition): readonly string[] {
  return typeof from === 'string' ? [from] : from;
}

/** Whether the transition starts at this state, at a group around it, or at any state. */
export function startsAt(transition: TransitionDefinition, name: string): boolean {
  const covers = (outer: string): boolean => outer === '*' || isWithin(name, outer);
  return sourcesOf(transition).some(covers) && !transition.except?.some(covers);
}
