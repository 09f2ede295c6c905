import { Matrix4, type AnimationClip, type Object3D } from 'three';
import { tablesOf } from '../controller/defineController.js';
import type { Controller } from '../controller/Names.js';
import { quote } from '../common/validation/messages.js';
import { findClips } from '../playback/clips.js';
import type { Playback } from '../playback/Playback.js';
import { fit, type AnimatorOptions, type Fitting } from '../rig/Fitting.js';
import { repertoireOf } from '../rig/Repertoire.js';
import { Targets, type Target } from '../rig/Targets.js';
import { MATRIX_SIZE, type Joint } from './FlatSkeleton.js';
import { Poser } from './Poser.js';

/** The character that a crowd's members are copies of. */
export interface Character {
  readonly root: Object3D;
  readonly clips: readonly AnimationClip[];
  readonly options: AnimatorOptions;
  readonly joints: readonly Joint[];
}

/** A crowd's character, fitted to one controller. All the members that play it share this. */
export class Outfit {
  readonly fitting: Fitting;
  readonly poser: Poser;
  /** The tracks that a crowd cannot play, in sentences. */
  readonly warnings: readonly string[];
  private readonly targets: readonly (Target | null)[];
  private readonly boneReaders = new Map<string, Poser>();

  constructor(
    readonly character: Character,
    readonly controller: Controller,
  ) {
    const { root, clips, options, joints } = character;
    const repertoire = repertoireOf(tablesOf(controller), findClips(controller, clips, options.clipMap));
    ({ fitting: this.fitting, targets: this.targets } = fit(root, repertoire, options));
    this.poser = new Poser(root, joints, this.fitting, this.targets);
    this.warnings = this.targets.flatMap((target, channel) => {
      if (!target || !this.fitting.moves(channel) || (target.transform && target.node !== root)) return [];
      const track = quote(repertoire.channels[channel].name);
      return `The track ${track} is not played: a crowd only moves, turns and scales the nodes below its root.`;
    });
  }

  /** The bone texture has no place for most bones, so this poses just the chain down to the one asked for. */
  readBone(playback: Playback, name: string, target: Matrix4): Matrix4 {
    const { root, options } = this.character;
    if (!this.boneReaders.has(name)) {
      const node = new Targets(root, options.boneMap).bone(name, 'getBoneMatrix was asked for it');
      this.boneReaders.set(
        name,
        new Poser(root, [{ node, offset: new Matrix4() }], this.fitting, this.targets),
      );
    }
    playback.weigh();
    this.boneReaders.get(name)!.write(playback, rows, 0);
    return target.fromArray(rows).transpose();
  }
}

const rows = new Float32Array(MATRIX_SIZE + 4).fill(1, -1);
