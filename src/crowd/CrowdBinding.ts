import { Matrix4, type Object3D } from 'three';
import { ClipBinding } from '../binding/ClipBinding.js';
import type { BindingOptions } from '../binding/options.js';
import { quote } from '../common/validation/messages.js';
import type { Mask, Tables } from '../controller/tables.js';
import type { Playback } from '../playback/layers/Playback.js';
import type { ClipSet } from '../playback/motion/ClipSet.js';
import type { ClipSource } from '../playback/motion/ClipSource.js';
import { FlatSampler } from './FlatSampler.js';
import { MATRIX_SIZE, type Joint } from './FlatSkeleton.js';
import type { Template } from './readTemplate.js';

const rows = new Float32Array(MATRIX_SIZE + 4).fill(1, -1);

/** The character that a crowd's members are copies of, with a binding for each controller that they play. */
export class CrowdCharacter {
  readonly warnings: string[] = [];
  private readonly bindings = new WeakMap<Tables, CrowdBinding>();

  constructor(
    readonly root: Object3D,
    private readonly template: Template,
    clipSet: ClipSet,
    readonly options: BindingOptions,
  ) {
    const binding = this.createBinding(clipSet);
    this.warn([...template.warnings, ...binding.listUnplayed()]);
  }

  bindingFor(clipSet: ClipSet): CrowdBinding {
    const binding = this.bindings.get(clipSet.tables) ?? this.createBinding(clipSet);
    binding.include(clipSet.allSources, []);
    this.warn(binding.listUnplayed());
    return binding;
  }

  private createBinding(clipSet: ClipSet): CrowdBinding {
    const clips = new ClipBinding(this.root, clipSet, this.options);
    const binding = new CrowdBinding(clips, this.template.joints, (warnings) => this.warn(warnings));
    this.bindings.set(clipSet.tables, binding);
    return binding;
  }

  private warn(warnings: readonly string[]): void {
    const added = warnings.filter((warning) => !this.warnings.includes(warning));
    this.warnings.push(...added);
    if (added.length > 0) console.warn(`three-animator/crowd: ${added.join(' ')}`);
  }
}

/** A crowd's character, bound to one controller. All the members that play it share this. */
export class CrowdBinding {
  sampler: FlatSampler;
  private readonly boneSamplers = new Map<string, FlatSampler>();

  constructor(
    readonly clips: ClipBinding,
    private readonly joints: readonly Joint[],
    private readonly warn: (warnings: readonly string[]) => void,
  ) {
    this.sampler = new FlatSampler(clips, joints);
  }

  include(sources: readonly ClipSource[], masks: readonly Mask[]): void {
    if (this.clips.includes(sources, masks)) return;
    try {
      this.clips.include(sources, masks);
    } finally {
      this.sampler = new FlatSampler(this.clips, this.joints);
      this.boneSamplers.clear();
    }
    this.warn(this.listUnplayed());
  }

  /** The tracks that a crowd cannot play, in sentences. */
  listUnplayed(): string[] {
    const { moving, skeleton } = this.clips;
    const reason = 'a crowd only moves, turns and scales the nodes below its root';
    const unplayed = [...moving].filter(({ transform, node }) => !transform || node === skeleton.root);
    return unplayed.map(({ name }) => `The track ${quote(name)} is not played: ${reason}.`);
  }

  /** The bone texture has no place for most bones, so this poses just the chain down to the one asked for. */
  readBone(playback: Playback, name: string, target: Matrix4): Matrix4 {
    if (!this.boneSamplers.has(name)) {
      const node = this.clips.skeleton.nodes.bone(name, 'getBoneMatrix was asked for it');
      this.boneSamplers.set(name, new FlatSampler(this.clips, [{ node, offset: new Matrix4() }]));
    }
    playback.updateClips();
    this.boneSamplers.get(name)!.write(playback, rows, 0);
    return target.fromArray(rows).transpose();
  }
}
