import { Sphere, type Object3D } from 'three';
import { ClipBinding } from '../binding/ClipBinding.js';
import type { BindingOptions } from '../binding/options.js';
import type { Tables } from '../controller/tables.js';
import type { ClipSet } from '../playback/motion/ClipSet.js';
import { CrowdBinding } from './CrowdBinding.js';
import { boundsOf } from './pose/boundsOf.js';
import type { Template } from './template/readTemplate.js';

/** The character that a crowd's members are copies of, with a binding for each controller that they play. */
export class CrowdCharacter {
  readonly warnings: string[] = [];
  /** Holds it through every clip that any member has been given, in its root's space. */
  readonly bounds = new Sphere();
  private readonly bindings = new WeakMap<Tables, CrowdBinding>();

  constructor(
    readonly root: Object3D,
    private readonly template: Template,
    clipSet: ClipSet,
    readonly options: BindingOptions,
  ) {
    this.bindingFor(clipSet);
  }

  bindingFor(clipSet: ClipSet): CrowdBinding {
    const binding = this.bindings.get(clipSet.tables) ?? this.createBinding(clipSet);
    binding.include(clipSet.allSources, []);
    return binding;
  }

  /** Lists and logs those that are new. */
  warn(warnings: readonly string[]): void {
    const added = warnings.filter((warning) => !this.warnings.includes(warning));
    this.warnings.push(...added);
    if (added.length > 0) console.warn(`three-animator/crowd: ${added.join(' ')}`);
  }

  private createBinding(clipSet: ClipSet): CrowdBinding {
    const clips = new ClipBinding(this.root, clipSet, this.options);
    const binding = new CrowdBinding(clips, this.template.joints, (grown) => this.takeInClips(grown));
    this.bindings.set(clipSet.tables, binding);
    this.takeInClips(binding);
    return binding;
  }

  private takeInClips(binding: CrowdBinding): void {
    this.bounds.union(boundsOf(binding.clips, this.template.joints));
    this.warn([...this.template.warnings, ...binding.listUnplayed()]);
  }
}
