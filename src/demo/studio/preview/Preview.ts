import { MathUtils } from 'three';
import { Animator } from 'three-animator';
import { setController } from 'three-animator/tools';
import type { Character, CharacterInstance } from 'three-animator/character';
import { defaultPicks } from './defaultPicks.js';
import { previewController, type Slot } from './previewController.js';

/** `Run` runs with the attack laid over it, to show the mask. */
export type PreviewState = 'ClipA' | 'ClipB' | 'From' | 'To' | 'Blend' | 'Attack' | 'Run';

export interface Playhead {
  /** The clips that it plays, heaviest first. */
  readonly clips: readonly string[];
  /** From 0 to 1. */
  readonly at: number;
  readonly seconds: number;
}

const FADE_SECONDS = 0.15;
/** At exactly 1, a loop is back at its first frame. */
const LAST_FRAME = 1 - 1e-6;

/** The character on the studio's floor, and what it plays. It needs no page. */
export class Preview {
  readonly animator;
  body: CharacterInstance;
  playing = true;
  /** The length of the crossfade being tried. */
  fadeSeconds = 0.6;
  /** The clip in each slot. */
  clips: Record<Slot, string>;
  private picked: Partial<Record<Slot, string>> = {};
  private lastClipSlot: Slot = 'ClipA';

  constructor(public character: Character) {
    this.body = character.instantiate();
    this.clips = defaultPicks(character);
    const controller = previewController(character.hit);
    this.animator = new Animator(this.body.root, character.clips, controller, maps(character, this.clips));
  }

  get showing(): PreviewState {
    return this.animator.state().name as PreviewState;
  }

  get playhead(): Playhead {
    const { at, clips } = this.animator.inspect().layers[0].playheads.at(-1)!;
    const { clipMap } = maps(this.character, this.clips);
    const heaviestFirst = clips.filter(({ weight }) => weight > 0).sort((a, b) => b.weight - a.weight);
    return {
      clips: [...new Set<string>(heaviestFirst.map(({ name }) => clipMap[name]))],
      at,
      seconds: clips.reduce((sum, { duration, weight }) => sum + duration * weight, 0),
    };
  }

  /** The share of the pose, from 0 to 1, that a slot's clip has now. */
  weightOf(slot: Slot): number {
    return this.animator
      .inspect()
      .layers[0].playheads.flatMap(({ clips, weight }) =>
        clips.map((clip) => (clip.name === slot ? clip.weight * weight : 0)),
      )
      .reduce((sum, share) => sum + share, 0);
  }

  update(seconds: number): void {
    this.animator.update(this.playing ? seconds : 0);
  }

  /** Changes body in mid-play. The same model keeps the clips picked for it. If it throws, nothing changes. */
  setCharacter(character: Character): void {
    const isSame = character.model.id === this.character.model.id;
    const has = ([, name]: [string, string]) => isSame && character.clips.some((clip) => clip.name === name);
    const picked = Object.fromEntries(Object.entries(this.picked).filter(has));
    const clips = { ...defaultPicks(character), ...picked };
    const body = character.instantiate();
    this.animator.bind(body.root, character.clips, maps(character, clips));
    if (character.hit !== this.character.hit) setController(this.animator, previewController(character.hit));
    this.body.dispose();
    Object.assign(this, { character, body, picked, clips });
    this.playing ||= !isSame;
  }

  pick(slot: Slot, clip: string): void {
    this.picked[slot] = this.clips[slot] = clip;
    this.animator.bind(this.body.root, this.character.clips, maps(this.character, this.clips));
  }

  /** Plays a clip from its start. */
  playClip(clip: string): void {
    const slot = this.showing === 'ClipA' ? 'ClipB' : 'ClipA';
    this.pick(slot, clip);
    this.show(slot);
  }

  /** Goes back to the last clip played alone, unless that is what shows. */
  showClip(): void {
    if (this.showing !== 'ClipA' && this.showing !== 'ClipB') this.playClip(this.clips[this.lastClipSlot]);
  }

  show(state: PreviewState, duration = FADE_SECONDS): void {
    if (state === 'ClipA' || state === 'ClipB') this.lastClipSlot = state;
    this.playing = true;
    this.animator.crossFade(`Base.${state}`, { duration });
    this.animator.crossFade(state === 'Run' ? 'Arms.Attack' : 'Arms.Rest', { duration });
  }

  /** Stops at a fraction of what shows, or of another state. */
  scrub(fraction: number, state = this.showing): void {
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

function maps({ clipMap, boneMap }: Character, slots: Record<Slot, string>) {
  return { clipMap: { ...clipMap, ...slots } as Record<string, string>, boneMap };
}
