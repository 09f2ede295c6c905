import { Animator } from 'three-animator';
import { setController } from 'three-animator/tools';
import { messageOf } from '../../../common/validation/messages.js';
import type { PlayerCharacter, PlayerInstance } from '../../cast/PlayerCharacter.js';
import type { StudioController } from '../../cast/tuning/Tuning.js';
import { assignClips, clipMapOf, listClipNames } from './assignClips.js';
import { emptyController } from './startingControllers.js';

/** The character playing the Controller tab's controller. It needs no page. */
export class ControllerPlayer {
  readonly animator: Animator = new Animator(null, [], emptyController());
  body: PlayerInstance;
  /** Why the body stands still, if it does not fit the controller. The logic runs on, so that it can be edited. */
  problem: string | null = null;
  /** The clip map that is bound, as JSON. */
  private boundClips = '';

  constructor(
    public character: PlayerCharacter,
    controller: StudioController,
  ) {
    this.body = this.createBody();
    this.set(character, controller);
  }

  /** Plays on with the states and parameters that both controllers have. */
  set(character: PlayerCharacter, controller: StudioController): void {
    const { animator } = this;
    const clipMap = { ...character.clipMap, ...clipMapOf(assignClips(controller, character)) };
    const text = JSON.stringify(clipMap);
    const isSameController = animator.controller === controller.definition;
    // An edit in the editor is already playing.
    if (character === this.character && isSameController && text === this.boundClips && !this.problem) return;

    if (!isSameController) {
      // For a moment the animator needs the names of both controllers, and the bones of neither.
      const empty = Object.fromEntries(listClipNames(animator.controller).map((name) => [name, null]));
      const known = Object.fromEntries(character.clips.map(({ name }) => [name, name]));
      animator.bind(null, character.clips, { clipMap: { ...empty, ...known, ...clipMap } });
      setController(animator, controller.definition, { keep: {} });
    }
    const oldBody = character === this.character ? null : this.body;
    this.character = character;
    if (oldBody) this.body = this.createBody();
    this.bind(clipMap);
    this.boundClips = text;
    oldBody?.dispose();
  }

  update(seconds: number): void {
    this.animator.update(seconds);
  }

  dispose(): void {
    this.animator.dispose();
    this.body.dispose();
  }

  private createBody(): PlayerInstance {
    const body = this.character.instantiate();
    body.attach?.(this.animator);
    return body;
  }

  private bind(clipMap: Record<string, string | null>): void {
    const { clips, boneMap } = this.character;
    try {
      this.animator.bind(this.body.root, clips, { clipMap, boneMap });
      this.problem = null;
    } catch (error) {
      this.animator.bind(null, clips, { clipMap });
      this.problem = messageOf(error);
    }
  }
}
