export type Direction = 'up' | 'down' | 'left' | 'right';

export type Box = Pick<DOMRect, 'left' | 'right' | 'top' | 'bottom'>;

/** How much more a pixel to the side counts than a pixel ahead, so that a move keeps to its row or column. */
const SIDEWAYS_COST = 3;
/** Breaks a tie between boxes that are all straight ahead, in favour of the one most in line. */
const OFF_CENTRE_COST = 0.01;
/** Pixels by which a neighbour may overlap. */
const OVERLAP = 4;

/** The index of the box that lies next in a direction, or -1 if none does. */
export function findNeighbour(from: Box, boxes: readonly Box[], direction: Direction): number {
  const origin = orient(from, direction);
  const costs = boxes.map((box) => {
    const { near, low, high } = orient(box, direction);
    const ahead = near - origin.far;
    if (ahead < -OVERLAP) return Infinity;
    const sideways = Math.max(0, low - origin.high, origin.low - high);
    const offCentre = Math.abs(low + high - origin.low - origin.high) / 2;
    return ahead + sideways * SIDEWAYS_COST + offCentre * OFF_CENTRE_COST;
  });
  const lowest = Math.min(...costs);
  return lowest < Infinity ? costs.indexOf(lowest) : -1;
}

/** A box's edges along the direction (`near`, `far`) and across it (`low`, `high`). */
function orient({ left, right, top, bottom }: Box, direction: Direction) {
  return {
    up: { near: -bottom, far: -top, low: left, high: right },
    down: { near: top, far: bottom, low: left, high: right },
    left: { near: -right, far: -left, low: top, high: bottom },
    right: { near: left, far: right, low: top, high: bottom },
  }[direction];
}
