import type { StateDefinition } from '../../../index.js';
import { countLeaves, type Motion } from '../../analysis/motionTree.js';
import { isolateState } from '../../session/isolateState.js';
import type { Moment } from '../../session/Session.js';
import type { FormField } from './FormField.js';

/** The weights that playback gives the children of one blend, whether or not its state is playing. */
export class BlendWeights {
  private moment: Moment | null = null;
  private weights: readonly number[] = [];
  private inputs = '';
  private isolatedWeights: readonly number[] = [];

  /** `blendPath` lists the children that lead from the state's own blend to a nested one. */
  constructor(
    private readonly state: FormField<StateDefinition>,
    private readonly path: string,
    readonly blendPath: readonly number[],
  ) {}

  /** For each child, its share of the state's pose. */
  at(moment: Moment): readonly number[] {
    if (moment !== this.moment) this.weights = this.sumByChild(this.leafWeights(moment));
    this.moment = moment;
    return this.weights;
  }

  private leafWeights(moment: Moment): readonly number[] {
    const outline = moment.setup.state(this.path);
    // While the draft is not valid, what plays may have another shape.
    if (!outline || countLeaves(outline.definition) !== countLeaves(this.state.value)) return [];
    const read = ({ layers }: Moment['inspection']) =>
      layers[outline.layer].playheads
        .findLast(({ path }) => path === this.path)
        ?.clips.map(({ weight }) => weight);
    const playing = read(moment.inspection);
    if (playing) return playing;
    const inputs = JSON.stringify(moment.inspection.parameters.map(({ value }) => value));
    if (inputs !== this.inputs) this.isolatedWeights = read(isolateState(moment, outline, 0).inspect()) ?? [];
    this.inputs = inputs;
    return this.isolatedWeights;
  }

  /** Leaves are listed depth first, so each child's lie together. */
  private sumByChild(leafWeights: readonly number[]): number[] {
    let motion: Motion = this.state.value;
    let next = 0;
    for (const index of this.blendPath) {
      const { children } = motion.blend!;
      for (const child of children.slice(0, index)) next += countLeaves(child);
      motion = children[index];
    }
    return motion.blend!.children.map((child) => {
      const own = leafWeights.slice(next, (next += countLeaves(child)));
      return own.reduce((sum, weight) => sum + weight, 0);
    });
  }
}
