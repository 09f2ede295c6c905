import type { Transition } from '../controller/tables.js';
import { chooseTransition } from './chooseTransition.js';
import type { Playhead } from './Playhead.js';
import { NANOSECOND, type Span } from './Span.js';
import type { Stage } from './Stage.js';
import { Switcher } from './Switcher.js';

/** In one step, and also the most rounds in one instant. */
const MOST_INSTANTS = 100_000;

/** Walks an animator through time. `step` is the order of a frame, and `settle` the order of an instant. */
export class Stepper {
  paused = false;
  /** The caller's seconds for the next `step`. */
  delta = 0;
  readonly switcher: Switcher;
  private readonly span: Span = { seconds: 0.5 };
  private sincePose = 0;
  /** In the latest instant. */
  private rounds = 0;

  constructor(private readonly stage: Stage) {
    this.switcher = new Switcher(stage);
  }

  step(): void {
    const { stage } = this;
    const { hooks } = this.switcher;
    stage.body?.mover?.reset();
    // Even when no time passes, the caller may have turned a bone since the last pose.
    stage.poseIsStale = true;
    if (this.paused) return stage.pose();

    hooks.reset();
    if (stage.playback.inputChanged) this.settle();
    this.walk();
    hooks.updateAll();
    const seconds = hooks.elapsed;
    hooks.reset();
    this.switcher.beginInstant();
    this.switcher.flush();
    if (stage.playback.inputChanged && this.rounds <= MOST_INSTANTS) this.settle(false);

    this.poseIfDue();
    if (!stage.audience.observed) return;
    stage.audience.tell({ type: 'step', time: stage.playback.time, seconds });
    this.flush();
  }

  /** Carries out waiting commands outside a step. In a callback they wait for that event's listeners. */
  flush(): void {
    const { stage, switcher } = this;
    const { layers } = stage.playback;
    if (stage.audience.depth > 0 || switcher.commands.length === 0) return;
    switcher.beginInstant();
    switcher.flush();
    // A junction is nowhere to wait for the next update.
    const atJunction = layers.some(({ passing, current }) => passing && current.plan.junction);
    if (atJunction && layers.every(({ started }) => started)) this.settle(false);
    for (const layer of layers) layer.tidy();
    stage.pose();
  }

  /** Goes from instant to instant until the step is spent. */
  private walk(): void {
    const { stage, span } = this;
    const { playback } = stage;
    let scale = playback.timeScale;
    let left = this.delta * scale;
    for (let instants = 0; left > 0 && !stage.disposed && !this.paused; instants++) {
      span.seconds = left + NANOSECOND;
      playback.limit(span);
      const reachesInstant = span.seconds < left + NANOSECOND;
      if (reachesInstant && instants === MOST_INSTANTS) return stage.audience.report(tooManyInstants());
      if (span.seconds > left - NANOSECOND) span.seconds = left;
      stage.body?.mover?.follow(playback, span);
      playback.advance(span);
      left -= span.seconds;
      this.switcher.hooks.elapsed += span.seconds;
      stage.poseIsStale = true;
      if (!reachesInstant) return;
      this.settle();
      if (this.rounds > MOST_INSTANTS) return;
      // A time scale set in a callback acts at that instant.
      if (playback.timeScale !== scale) left *= playback.timeScale / scale;
      scale = playback.timeScale;
    }
  }

  /** One instant: due events fire, then the layers choose and move until nothing changes. */
  private settle(isNewInstant = true): void {
    const { stage, switcher } = this;
    const { playback } = stage;
    const { layers } = playback;
    if (isNewInstant) switcher.beginInstant();
    playback.settling = true;
    this.rounds = 0;
    for (const layer of layers) {
      if (!layer.started) switcher.start(layer);
      for (const playhead of layer.playheads) switcher.announcer.fireDue(layer, playhead);
    }
    do {
      playback.inputChanged = false;
      this.steer();
      // Listeners that keep turning a playhead round make no end of rounds.
      if (++this.rounds > MOST_INSTANTS) stage.audience.report(tooManyInstants());
    } while (
      !stage.disposed &&
      this.rounds <= MOST_INSTANTS &&
      (playback.inputChanged || this.round() || this.release() || this.expire())
    );
    playback.settling = false;
    for (const layer of layers) {
      layer.passing = false;
      layer.tidy();
    }
  }

  /** Gives every playhead the speed and direction that the parameters now ask for. */
  private steer(): void {
    const { layers, parameters } = this.stage.playback;
    for (const layer of layers) {
      const { playheads, current } = layer;
      const { backwards } = current;
      for (const playhead of playheads) playhead.steer(parameters);
      if (current.backwards === backwards) continue;
      this.stage.poseIsStale = true;
      this.switcher.announcer.fireDue(layer, current);
    }
  }

  /** All layers choose before any moves, so that each sees the same triggers. Returns whether any chose. */
  private round(): boolean {
    const { layers, parameters } = this.stage.playback;
    let choices: [Transition, Playhead][] | null = null;
    for (const layer of layers) {
      const transition = chooseTransition(layer, parameters);
      if (!transition || !this.switcher.mayEnter(transition.to.entry)) continue;
      (choices ??= []).push([transition, layer.current]);
    }
    if (choices) this.take(choices);
    return choices !== null;
  }

  private take(choices: readonly [Transition, Playhead][]): void {
    const { stage } = this;
    for (const { parameter } of choices.flatMap(([transition]) => transition.conditions)) {
      if (parameter.type === 'trigger') stage.setParameter(parameter, false, 'used');
    }
    for (const [transition, playhead] of choices) {
      const layer = stage.playback.layers[playhead.state.layer];
      // An earlier layer's callback may have sent this one elsewhere.
      if (layer.current === playhead && !stage.disposed) this.switcher.move(layer, transition);
    }
  }

  /** Starts the next cycle of a loop that waited at its seam for a transition that was not taken. */
  private release(): boolean {
    const { layers } = this.stage.playback;
    for (const layer of layers) {
      const { current } = layer;
      if (!current.isAtSeam()) continue;
      current.wrap();
      this.stage.poseIsStale = true;
      this.switcher.announcer.fireDue(layer, current);
      return true;
    }
    return false;
  }

  /** Triggers expire last, so that each is seen at the instant where its time runs out. */
  private expire(): boolean {
    const trigger = this.stage.playback.parameters.expired();
    if (!trigger) return false;
    this.stage.setParameter(trigger, false, 'expired');
    this.switcher.flush();
    return true;
  }

  private poseIfDue(): void {
    this.sincePose += this.delta;
    if (this.sincePose + NANOSECOND < this.stage.poseInterval) return;
    this.sincePose = 0;
    this.stage.pose();
  }
}

function tooManyInstants(): Error {
  return new Error(
    `The update stopped after ${MOST_INSTANTS} instants. ` +
      'Check the delta (in seconds), the speeds, and listeners that undo each other.',
  );
}
