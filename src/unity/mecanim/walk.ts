import type { Clip, Machine, Motion, State } from './graph.js';

/** The machine and all those inside it, outermost first. */
export function machinesIn(machine: Machine): Machine[] {
  return [machine, ...machine.machines.flatMap(machinesIn)];
}

export function statesIn(machine: Machine): State[] {
  return machinesIn(machine).flatMap(({ states }) => states);
}

export function clipsIn(motion: Motion | null): Clip[] {
  if (!motion) return [];
  return motion.kind === 'clip' ? [motion] : motion.children.flatMap((child) => clipsIn(child.motion));
}
