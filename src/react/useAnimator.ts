import { useInsertionEffect, useLayoutEffect, useState } from 'react';
import type { Object3D } from 'three';
import type { Animator, AnimatorOptions, ClipInfo, Controller, Names } from '../index.js';
import { AnimatorOwner } from './AnimatorOwner.js';

/**
 * An animator that lives as long as the component, and is the same object in every render. A new root, clips,
 * controller or options are applied to it, and it keeps its parameters, states and listeners.
 *
 * ```tsx
 * const body = useMemo(() => SkeletonUtils.clone(gltf.scene), [gltf]);
 * const animator = useAnimator(body, gltf.animations, controller);
 * useFrame((_, delta) => animator.update(delta));
 * return <primitive object={body} />;
 * ```
 */
export function useAnimator<N extends Names>(
  root: Object3D | { readonly current: Object3D | null } | null,
  clips: readonly ClipInfo[],
  controller: Controller<N>,
  options: AnimatorOptions = {},
): Animator<N> {
  const props = { clips, controller, options };
  const [owner] = useState(() => new AnimatorOwner(props));
  // Insertion effects come before any child's layout effect, which may use the new controller's names.
  // Strict mode and Suspense leave them alone.
  useInsertionEffect(() => owner.keep(), [owner]);
  useInsertionEffect(() => owner.setProps(props));
  // After every render, since a ref may have moved to another object.
  useLayoutEffect(() => owner.setRoot(root && 'current' in root ? root.current : root));
  useLayoutEffect(() => () => owner.setRoot(null), [owner]);
  return owner.animator;
}
