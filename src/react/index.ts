export { useAnimator } from './useAnimator.js';
export { useAnimatorEvent } from './useAnimatorEvent.js';
