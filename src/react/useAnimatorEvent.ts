import { useInsertionEffect, useLayoutEffect, useRef } from 'react';
import type { AnimatorEvent, BaseAnimator, Names } from '../index.js';

/**
 * Listens to a named event or window while the component is mounted. It always calls the latest render's listener,
 * so that needs no `useCallback`. It takes a crowd's member too, and does nothing while there is no animator.
 */
export function useAnimatorEvent<N extends Names>(
  animator: BaseAnimator<N> | null | undefined,
  name: NoInfer<N>['event'],
  listener: (event: AnimatorEvent) => void,
): void {
  const latest = useRef(listener);
  useInsertionEffect(() => {
    latest.current = listener;
  });
  useLayoutEffect(() => animator?.on(name, (event) => latest.current(event)), [animator, name]);
}
