import type { AnimationClip, Object3D } from 'three';
import { tablesOf, toController } from '../controller/defineController.js';
import type { Controller, Names } from '../controller/Names.js';
import { checkNotNegative } from '../common/validation/checks.js';
import { Guard } from '../common/callbacks/Guard.js';
import { checkRoot, readSeed, type BindingOptions } from '../binding/options.js';
import { ClipSet } from '../playback/motion/ClipSet.js';
import { Batch, type CrowdRenderer } from './Batch.js';
import { CrowdCharacter } from './CrowdBinding.js';
import { CrowdMember } from './CrowdMember.js';
import { InstanceSlot } from './InstanceSlot.js';
import { readTemplate } from './readTemplate.js';

/**
 * Thousands of copies of one character, each with its own parameters, states and events, in as many draw
 * calls as the character has meshes. The character is only read; leave it in its rest pose.
 *
 * ```ts
 * const crowd = new Crowd(gltf.scene, gltf.animations, controller);
 * scene.add(crowd.object);
 * const member = crowd.add();
 * member.position.set(2, 0, 5);
 * member.set('speed', 3);
 * crowd.update(delta); // once a frame
 * ```
 */
export class Crowd<N extends Names = any> {
  private readonly list: CrowdMember<N>[] = [];
  private readonly batch: Batch;
  private readonly character: CrowdCharacter;
  private readonly controller: Controller;
  private readonly clipSet: ClipSet;
  private added = 0;
  private readonly guard = new Guard();
  /** Members that were removed during an update keep their slots until it ends. */
  private readonly vacated: InstanceSlot[] = [];
  private disposed = false;

  constructor(
    root: Object3D,
    clips: readonly AnimationClip[],
    controller: Controller<N>,
    options: BindingOptions = {},
  ) {
    checkRoot(root);
    const template = readTemplate(root);
    readSeed(options);
    this.controller = toController(controller);
    this.clipSet = new ClipSet(tablesOf(this.controller), clips, options.clipMap);
    this.character = new CrowdCharacter(root, template, this.clipSet, options);
    this.batch = new Batch(template, this.list);
  }

  /** What the crowd cannot draw or animate, in sentences. They are logged once, too. */
  get warnings(): readonly string[] {
    return this.character.warnings;
  }

  /** Add this to your scene. */
  get object(): Object3D {
    return this.batch;
  }

  /** Removing a member moves the last one into its place. */
  get members(): readonly CrowdMember<N>[] {
    return this.list;
  }

  /**
   * Loads what this renderer needs. Without it, a `WebGPURenderer` leaves the crowd out of its first few frames.
   * A `WebGLRenderer` needs nothing.
   */
  init(renderer: CrowdRenderer): Promise<void> {
    return this.batch.init(renderer);
  }

  add(): CrowdMember<N> {
    if (this.disposed) throw new Error('This crowd was disposed. Make a new one.');
    this.batch.reserve(this.list.length + 1);
    const slot = new InstanceSlot(this.batch, this.list.length, this.vacate);
    // With no seed, each member picks its own random clips.
    const seed = readSeed(this.character.options, this.added++);
    const member = new CrowdMember<N>(slot, this.character, this.controller, this.clipSet, seed);
    this.list.push(member);
    return member;
  }

  /** The same as `member.dispose()`. */
  remove(member: CrowdMember<N>): void {
    if (member.slot.vacate !== this.vacate) throw new Error('This member belongs to another crowd.');
    member.dispose();
  }

  /** Updates every member. A listener that throws stops no other member; the first error is thrown last. */
  update(delta: number): void {
    const { guard, list } = this;
    guard.refuse('update');
    checkNotNegative('delta', delta);
    guard.depth++;
    // A member added by a callback starts with the next update.
    for (let i = 0, count = list.length; i < count; i++) {
      try {
        list[i].update(delta);
      } catch (error) {
        guard.report(error);
      }
    }
    guard.depth--;
    this.closeGaps();
    guard.rethrow();
  }

  /** Removes every member and frees the crowd's GPU memory. */
  dispose(): void {
    if (this.disposed) return;
    this.disposed = true;
    for (const member of this.list.toReversed()) this.guard.call(() => member.dispose());
    this.closeGaps();
    this.batch.free();
    this.guard.rethrow();
  }

  private readonly vacate = (slot: InstanceSlot): void => {
    this.vacated.push(slot);
    this.closeGaps();
  };

  private closeGaps(): void {
    const { batch, list, vacated } = this;
    while (vacated.length > 0 && this.guard.depth === 0) {
      const { index } = vacated.pop()!;
      const last = list.pop()!;
      if (index === list.length) continue;
      batch.rows.copyWithin(
        index * batch.rowSize,
        list.length * batch.rowSize,
        (list.length + 1) * batch.rowSize,
      );
      batch.posed = true;
      list[index] = last;
      last.slot.index = index;
    }
  }
}
