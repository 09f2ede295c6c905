import type { BoundClip, ClipPart } from '../../binding/BoundClip.js';
import type { ClipBinding } from '../../binding/ClipBinding.js';
import { ModelSpaceTurn } from '../../binding/ModelSpaceTurn.js';
import { FadeSides, type SideVisitor } from '../../binding/FadeSides.js';
import { FlatBlend, flattenLayers } from '../../binding/flattenLayers.js';
import type { Playback } from '../../playback/layers/Playback.js';
import type { WeightedClip } from '../../playback/motion/WeightedClip.js';
import type { NodeSpace } from '../template/Joint.js';
import { BlendPlan, FULL_WEIGHT, type Lineup } from './BlendPlan.js';
import { FlatSkeletons } from './FlatSkeletons.js';

/** Overlapping fades can make new combinations without end, so past this many the plans are dropped. */
const MAX_PLANS = 2000;

/** A step in the search for a plan. The path to it lists each group's parts, and then whether the rest pose shows. */
class PlanNode {
  plan: BlendPlan | null = null;
  private readonly children = new Map<ClipPart | null | boolean, PlanNode>();

  child(key: ClipPart | null | boolean): PlanNode {
    let child = this.children.get(key);
    if (!child) this.children.set(key, (child = new PlanNode()));
    return child;
  }
}

/**
 * Turns any member's playback into joint matrices, with no scene graph in between. It holds for one version of its
 * binding.
 */
export class FlatSampler {
  private readonly fadeSides: FadeSides;
  private readonly modelSpaceTurns: readonly ModelSpaceTurn[];
  /** By group, for the pose in hand. */
  private readonly blends: FlatBlend<WeightedClip, BoundClip>[];
  private plan: BlendPlan | null = null;
  private plans = new PlanNode();
  private planCount = 0;
  private skeletons: FlatSkeletons;

  constructor(
    private readonly binding: ClipBinding,
    private readonly joints: readonly NodeSpace[],
  ) {
    this.fadeSides = new FadeSides(binding);
    this.modelSpaceTurns = binding.modelSpaceRoots.map((root) => new ModelSpaceTurn(root, binding));
    this.blends = binding.groups.map(() => new FlatBlend());
    this.skeletons = new FlatSkeletons(binding, joints);
  }

  write(playback: Playback, out: Float32Array, start: number): void {
    const { binding, blends } = this;
    const { groups } = binding;
    playback.updateClips();
    for (let i = 0; i < groups.length; i++) flattenLayers(playback.layers, groups[i], blends[i]);
    const plan = (this.plan = this.findPlan());
    for (let i = 0; i < groups.length; i++) {
      plan.blend(i, blends[i].entries);
      this.fadeSides.visit(playback, groups[i], blends[i], this.keepSide);
      plan.add(i, blends[i].entries);
    }
    for (const turn of this.modelSpaceTurns) turn.apply(playback, plan);
    plan.skeleton.write(out, start);
  }

  private readonly keepSide: SideVisitor = ({ node }, sameSide) => this.plan!.setRotation(node, sameSide);

  private findPlan(): BlendPlan {
    let node = this.plans;
    for (let group = 0; group < this.blends.length; group++) {
      for (let entry = 0; entry < this.blends[group].count; entry++)
        node = node.child(this.partAt(group, entry));
      node = node.child(this.showsRest(group));
    }
    return (node.plan ??= this.createPlan());
  }

  private createPlan(): BlendPlan {
    if (++this.planCount % MAX_PLANS === 0) {
      this.plans = new PlanNode();
      this.skeletons = new FlatSkeletons(this.binding, this.joints);
    }
    const lineups = this.blends.map(({ count }, group): Lineup => ({
      parts: Array.from({ length: count }, (_, entry) => this.partAt(group, entry)),
      showsRest: this.showsRest(group),
    }));
    return new BlendPlan(this.binding, this.skeletons, lineups);
  }

  private partAt(group: number, entry: number): ClipPart | null {
    const { clip, content } = this.blends[group].entries[entry];
    return content.partFor(this.binding.groups[group], clip, false);
  }

  private showsRest(group: number): boolean {
    const { entries, count } = this.blends[group];
    let total = 0;
    for (let i = 0; i < count; i++) if (!entries[i].content.additive) total += entries[i].weight;
    return total < FULL_WEIGHT;
  }
}
