/** What a game asks of a character. A controller names each with a capital: `Idle`, `WalkStart`. */
export const ROLES = [
  'idle',
  'walk',
  'run',
  'attack',
  'attack2',
  'attack3',
  'wave',
  'cheer',
  'flinch',
  'walkStart',
  'walkStop',
  'runStart',
  'brake',
  'turn',
  'dash',
  'jump',
  'fall',
  'land',
] as const;

/** `ROLES`, then the moves of a fighting game. Every character has a clip for each. */
export const ALL_ROLES = [
  ...ROLES,
  'roll',
  'knockBack',
  'knockForward',
  'knockLeft',
  'knockRight',
  'charge',
  'spin',
] as const;

export type Role = (typeof ROLES)[number];
export type AnyRole = (typeof ALL_ROLES)[number];

export function clipNameOf(role: AnyRole): Capitalize<AnyRole> {
  return (role[0].toUpperCase() + role.slice(1)) as Capitalize<AnyRole>;
}

export function mapRoles<Value>(valueOf: (role: AnyRole) => Value): Record<AnyRole, Value> {
  return Object.fromEntries(ALL_ROLES.map((role) => [role, valueOf(role)])) as Record<AnyRole, Value>;
}
