import { useInsertionEffect, useLayoutEffect, useRef } from 'react';
import type { EventData } from '../controller/Names.js';
import type { AnimatorEvent, BaseAnimator, Names } from '../index.js';

/**
 * Listens to a named event or window while the component is mounted. It always calls the latest render's listener,
 * so that needs no `useCallback`. It takes a crowd's member too, and does nothing while there is no animator.
 */
export function useAnimatorEvent<N extends Names, Name extends N['event']>(
  animator: BaseAnimator<N> | null | undefined,
  name: Name,
  listener: (event: AnimatorEvent<EventData<N, Name>>) => void,
): void {
  const latest = useRef(listener);
  useInsertionEffect(() => {
    latest.current = listener;
  });
  useLayoutEffect(() => animator?.on(name, (event) => latest.current(event)), [animator, name]);
}
