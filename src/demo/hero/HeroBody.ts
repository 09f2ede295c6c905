import { Vector3 } from 'three';
import { createBlobShadow } from '../shell/blobShadow.js';
import type { CharacterInstance, DemoCharacter } from '../shell/DemoCharacter.js';
import type { Environment } from '../shell/Environment.js';
import type { SceneContext } from '../shell/SceneContext.js';
import type { Hero } from './Hero.js';

/** Shows a hero as some character. Nothing flows back from here to his logic. */
export class HeroBody {
  /** Where he is. While drawing, it lies between two steps. */
  readonly position: Vector3;
  private readonly blob = createBlobShadow(0.62);
  private worn: { body: CharacterInstance; unsmooth(): void } | null = null;

  constructor(
    readonly hero: Hero,
    character: DemoCharacter,
    private readonly context: SceneContext,
    private readonly environment: Environment,
  ) {
    this.position = this.blob.position;
    environment.world.add(this.blob);
    context.smooth(this.blob);
    this.wear(character);
  }

  get body(): CharacterInstance {
    return this.worn!.body;
  }

  set visible(visible: boolean) {
    this.blob.visible = this.body.root.visible = visible;
  }

  /** Changes character in mid-stride: states, times and listeners stay. */
  wear(character: DemoCharacter): void {
    const { clips, clipMap, boneMap } = character;
    const body = character.instantiate();
    try {
      this.hero.animator.bind(body.root, clips, { clipMap, boneMap });
    } catch (error) {
      body.dispose();
      throw error;
    }
    this.hero.retime(character);
    this.worn?.unsmooth();
    this.worn?.body.dispose();
    this.worn = { body, unsmooth: this.context.smooth(body.root) };
    this.environment.add(body.root);
    this.follow();
  }

  /** Call after each step of the hero. */
  follow(): void {
    const { x, z, heading } = this.hero;
    this.body.root.position.copy(this.position.set(x, 0, z));
    this.body.root.rotation.set(0, heading, 0);
    this.blob.material.opacity = this.context.shell.quality.shadows ? 0.18 : 0.45;
  }

  dispose(): void {
    this.hero.animator.dispose();
    this.body.dispose();
  }
}
