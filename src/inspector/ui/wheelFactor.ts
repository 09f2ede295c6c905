const PIXELS_A_LINE = 30;

/** How much a turn of the wheel magnifies. A trackpad's pinch comes as small turns with Control held. */
export function wheelFactor({ deltaY, deltaMode, ctrlKey }: WheelEvent): number {
  const pixels = deltaMode === WheelEvent.DOM_DELTA_PIXEL ? deltaY : deltaY * PIXELS_A_LINE;
  return Math.exp(-pixels * (ctrlKey ? 0.01 : 0.002));
}
