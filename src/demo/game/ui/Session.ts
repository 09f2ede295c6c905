import type { Game } from '../rules/Game.js';
import type { TournamentEvent } from '../tournament/events.js';

/** The game on show. `event` is null for the title and the one-minute round. */
export interface Session {
  readonly game: Game;
  readonly event: TournamentEvent | null;
}

export interface SessionSwitch {
  readonly current: Session;
  /** Shows an event's briefing, or with null the title. */
  open(event: TournamentEvent | null): void;
}
