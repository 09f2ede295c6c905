/** For weights and places. Playback may not import three, so it cannot use `MathUtils.clamp`. */
export function clamp01(value: number): number {
  return Math.min(Math.max(value, 0), 1);
}
