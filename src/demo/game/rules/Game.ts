import { StateMachine } from 'three-animator';
import type { Build } from '../../hero/Build.js';
import { Hero, STAND_STILL, type Intent } from '../../hero/Hero.js';
import type { Spot } from './arena.js';
import type { Announce } from './News.js';
import { PHASES, type Phase } from './phases.js';
import { Round, ROUND_SECONDS } from './Round.js';
import { DEFAULT_SETTINGS } from './Settings.js';

export interface GameInput extends Intent {
  readonly start?: boolean;
  /** Like `start`, from a button that also swings. */
  readonly accept?: boolean;
  readonly pause?: boolean;
}

export const STEP_SECONDS = 1 / 120;

/** Pick the Balls, with no drawing and no DOM. */
export class Game {
  readonly hero: Hero;
  readonly rival: Hero;
  /** For the next round. */
  settings = DEFAULT_SETTINGS;
  /** The round being played or just ended. */
  round: Round | null = null;
  input: GameInput = STAND_STILL;
  private readonly phases = new StateMachine<Game, Phase>(this, PHASES);
  private readonly listeners: Announce[] = [];

  /** Each round takes the next seed. */
  constructor(
    heroBuild: Build,
    rivalBuild: Build,
    private seed: number,
  ) {
    this.hero = new Hero(heroBuild);
    this.rival = new Hero(rivalBuild);
    this.phases.change('title');
  }

  get phase(): Phase {
    return this.phases.current;
  }

  listen(listener: Announce): void {
    this.listeners.push(listener);
  }

  step(input: GameInput): void {
    this.input = input;
    this.phases.fixedUpdate(STEP_SECONDS);
  }

  /** Starts a round, or resumes the paused one. */
  play(): void {
    if (this.phase !== 'playing') this.phases.change('playing');
  }

  pause(): void {
    if (this.phase === 'playing') this.phases.change('paused');
  }

  quit(): void {
    this.phases.change('title');
  }

  read() {
    const spot = ({ x, z }: Spot) => ({ x, z });
    const { round } = this;
    return {
      phase: this.phase,
      score: round?.player.tally.score ?? 0,
      timeLeft: round?.timeLeft ?? ROUND_SECONDS,
      hero: spot(this.hero),
      balls: round?.field.balls.map(spot) ?? [],
      rival: round?.rival ? { ...spot(this.rival), score: round.rival.tally.score } : null,
    };
  }

  dropRound(): void {
    this.round?.end();
    this.round = null;
    this.takeMarks();
  }

  startRound(): void {
    this.dropRound();
    this.round = new Round(this.hero, this.rival, this.settings, this.seed++, this.announce);
    this.announce({ type: 'start' });
  }

  endRound(): void {
    const { outcome } = this.round!;
    this.round!.end();
    this.input = STAND_STILL;
    this.takeMarks();
    this.hero.animator.set('cheering', outcome !== 'lost');
    this.rival.animator.set('cheering', outcome !== 'won');
    this.announce({ type: 'over' });
  }

  private takeMarks(): void {
    Object.assign(this.hero, { x: 0, z: 0, heading: 0 }).relax();
    Object.assign(this.rival, { x: 1.75, z: -1.5, heading: -0.35 }).relax();
  }

  private readonly announce: Announce = (news) => {
    for (const listener of this.listeners) listener(news);
  };
}
