import { MathUtils } from 'three';
import { Animator } from 'three-animator';
import { setController } from 'three-animator/tools';
import type { PlayerCharacter, PlayerInstance } from '../../cast/PlayerCharacter.js';
import { previewController, type Slot } from './previewController.js';

/** `Run` runs with the attack laid over it, to show the mask. */
export type PreviewState = Slot | 'Attack' | 'Run';

export interface Playhead {
  /** The character's name for the clip that plays. */
  readonly clip: string;
  /** From 0 to 1. */
  readonly at: number;
  readonly seconds: number;
}

const FADE_SECONDS = 0.15;
/** At exactly 1, a loop is back at its first frame. */
const LAST_FRAME = 1 - 1e-6;

/** The character on the studio's floor, playing one clip at a time. It needs no page. */
export class Preview {
  readonly animator;
  body: PlayerInstance;
  playing = true;
  /** The clips that were picked. A slot with none plays the idle. */
  private picked: Partial<Record<Slot, string>> = {};
  private lastSlot: Slot = 'ClipA';

  constructor(public character: PlayerCharacter) {
    this.body = character.instantiate();
    const controller = previewController(character.hit);
    this.animator = new Animator(this.body.root, character.clips, controller, mapsOf(character, this.picked));
    this.body.attach?.(this.animator);
  }

  get state(): PreviewState {
    return this.animator.state().name as PreviewState;
  }

  get playhead(): Playhead {
    const { at, clips } = this.animator.inspect().layers[0].playheads.at(-1)!;
    const { clipMap } = mapsOf(this.character, this.picked);
    return { clip: clipMap[this.state], at, seconds: clips[0].duration };
  }

  update(seconds: number): void {
    this.animator.update(this.playing ? seconds : 0);
  }

  /** Changes body in mid-play. The same model keeps the clips picked for it. If it throws, nothing changes. */
  setCharacter(character: PlayerCharacter): void {
    const isSame = character.model.id === this.character.model.id;
    const has = ([, name]: [string, string]) => isSame && character.clips.some((clip) => clip.name === name);
    const picked = Object.fromEntries(Object.entries(this.picked).filter(has));
    const body = character.instantiate();
    body.attach?.(this.animator);
    try {
      this.animator.bind(body.root, character.clips, mapsOf(character, picked));
    } catch (error) {
      body.dispose();
      throw error;
    }
    if (character.hit !== this.character.hit) setController(this.animator, previewController(character.hit));
    this.body.dispose();
    Object.assign(this, { character, body, picked });
    this.playing ||= !isSame;
  }

  /** Plays a clip from its start. */
  playClip(clip: string): void {
    const slot = this.state === 'ClipA' ? 'ClipB' : 'ClipA';
    this.picked[slot] = clip;
    this.animator.bind(this.body.root, this.character.clips, mapsOf(this.character, this.picked));
    this.show(slot);
  }

  /** Goes back to the last clip that played alone, unless that is what shows. */
  showClip(): void {
    if (this.state === 'ClipA' || this.state === 'ClipB') return;
    this.playClip(this.picked[this.lastSlot] ?? this.character.clipMap.Idle);
  }

  show(state: PreviewState): void {
    if (state === 'ClipA' || state === 'ClipB') this.lastSlot = state;
    this.playing = true;
    this.animator.crossFade(`Base.${state}`, { duration: FADE_SECONDS });
    this.animator.crossFade(state === 'Run' ? 'Arms.Attack' : 'Arms.Rest', { duration: FADE_SECONDS });
  }

  /** Stops at a fraction of what shows, or of another state. */
  scrub(fraction: number, state = this.state): void {
    const at = MathUtils.clamp(fraction, 0, LAST_FRAME);
    this.playing = false;
    this.animator.play(`Base.${state}`, at);
    this.animator.play(state === 'Run' ? 'Arms.Attack' : 'Arms.Rest', at);
    this.animator.update(0);
  }

  dispose(): void {
    this.animator.dispose();
    this.body.dispose();
  }
}

function mapsOf({ clipMap, boneMap }: PlayerCharacter, picked: Partial<Record<Slot, string>>) {
  return { clipMap: { ...clipMap, ClipA: clipMap.Idle, ClipB: clipMap.Idle, ...picked }, boneMap };
}
