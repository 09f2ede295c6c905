import { Vector3 } from 'three';
import type { Modifier } from 'three-animator';
import { createBlobShadow } from '../shell/blobShadow.js';
import type { CharacterInstance, DemoCharacter } from '../shell/DemoCharacter.js';
import type { Environment } from '../shell/Environment.js';
import type { SceneContext } from '../shell/SceneContext.js';
import type { Hero } from './Hero.js';
import { createModifiers, Gaze, type Terrain } from './heroIK.js';

const UP = new Vector3(0, 1, 0);

/** Shows a hero as some character. */
export class HeroBody {
  /** Where he is. While drawing, it lies between two steps. */
  readonly position: Vector3;
  readonly gaze = new Gaze();
  private readonly blob = createBlobShadow(0.62);
  private modifiers: Modifier[] = [];
  private shown: { character: DemoCharacter; body: CharacterInstance; unsmooth(): void } | null = null;

  /** With no `terrain`, the ground is level at y = 0. */
  constructor(
    readonly hero: Hero,
    character: DemoCharacter,
    private readonly context: SceneContext,
    private readonly environment: Environment,
    private readonly terrain?: Terrain,
  ) {
    this.position = this.blob.position;
    environment.world.add(this.blob);
    context.smooth(this.blob);
    hero.animator.addModifier((pose) => this.modifiers.forEach((modifier) => modifier(pose)));
    this.setCharacter(character);
  }

  get body(): CharacterInstance {
    return this.shown!.body;
  }

  set visible(visible: boolean) {
    this.blob.visible = this.body.root.visible = visible;
  }

  /** Changes character in mid-stride: states, times and listeners stay. */
  setCharacter(character: DemoCharacter): void {
    if (character === this.shown?.character) return;
    const body = character.instantiate();
    body.attach?.(this.hero.animator);
    // Binding poses the new body, which may lack the bones that the old one's modifiers need.
    const { modifiers } = this;
    this.modifiers = [];
    try {
      this.hero.bind(body.root, character);
    } catch (error) {
      this.modifiers = modifiers;
      body.dispose();
      throw error;
    }
    this.modifiers = createModifiers(body.root, character, this.gaze, this.terrain);
    this.shown?.unsmooth();
    this.shown?.body.dispose();
    this.shown = { character, body, unsmooth: this.context.smooth(body.root) };
    this.environment.add(body.root);
    this.follow();
  }

  /** Call after each step of the hero. */
  follow(): void {
    const { hero, terrain, blob } = this;
    this.body.root.position.copy(this.position.set(hero.x, terrain?.height(hero) ?? 0, hero.z));
    this.body.root.rotation.set(0, hero.heading, 0);
    if (terrain) blob.quaternion.setFromUnitVectors(UP, terrain.normal(hero));
    blob.material.opacity = this.context.shell.quality.shadows ? 0.18 : 0.45;
  }

  dispose(): void {
    this.hero.animator.dispose();
    this.body.dispose();
  }
}
