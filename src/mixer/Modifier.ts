import type { Matrix4, Object3D } from 'three';
import type { BaseAnimator } from '../playback/BaseAnimator.js';

/** What a modifier is given. */
export interface ModifierContext {
  readonly animator: BaseAnimator;
  readonly root: Object3D;
  /** Animator seconds since the last pose. An update poses once for each instant with a callback, and at its end. */
  readonly seconds: number;
  /** Finds a bone by the controller's name for it, or throws. */
  readonly bone: (name: string) => Object3D;
  /** Where a node stands in the rest pose, in the root's space. */
  readonly restMatrix: (node: Object3D) => Matrix4;
}

/** Changes the pose after the mixer has made it, as IK does. */
export type Modifier = (context: ModifierContext) => void;
