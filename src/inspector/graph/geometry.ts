export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** By its top left corner. */
export interface Box extends Point, Size {}

const HEAD_LENGTH = 6;
const HEAD_HALF_WIDTH = 3;

export function centerOf({ x, y, width, height }: Box): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

export function between(a: Point, b: Point, share = 0.5): Point {
  return { x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share };
}

/** A route from the edge of one box to the edge of another, by way of those bends that lie outside both. */
export function connect(from: Box, bends: readonly Point[], to: Box): Point[] {
  const outside = bends.filter((bend) => !contains(from, bend) && !contains(to, bend));
  return [
    edgeTowards(from, outside[0] ?? centerOf(to)),
    ...outside,
    edgeTowards(to, outside.at(-1) ?? centerOf(from)),
  ];
}

/** The route moved to its own right, so that it runs beside its reverse. */
export function keepRight(route: readonly Point[], distance: number): Point[] {
  return route.map((point, i) => {
    const { x, y } = direction(route[i - 1] ?? point, route[i + 1] ?? point);
    return { x: point.x - y * distance, y: point.y + x * distance };
  });
}

/** SVG path data for a smooth line along the route, and for its head. */
export function arrowAlong(route: readonly Point[]): { line: string; head: string } {
  const tip = route.at(-1)!;
  const { x, y } = direction(route.at(-2)!, tip);
  const neck = { x: tip.x - x * HEAD_LENGTH, y: tip.y - y * HEAD_LENGTH };
  const bends = route.slice(1, -1);
  const curves = bends.map(
    (bend, i) => `Q${write(bend)} ${write(bends[i + 1] ? between(bend, bends[i + 1]) : neck)}`,
  );
  const [left, right] = [HEAD_HALF_WIDTH, -HEAD_HALF_WIDTH].map((side) => ({
    x: neck.x + y * side,
    y: neck.y - x * side,
  }));
  return {
    line: `M${write(route[0])}${curves.join('')}L${write(neck)}`,
    head: `M${write(tip)}L${write(left)} ${write(right)}z`,
  };
}

function contains({ x, y, width, height }: Box, point: Point): boolean {
  return point.x >= x && point.x <= x + width && point.y >= y && point.y <= y + height;
}

/** Aims at the box's spine rather than its centre, which spreads the arrows along a wide box. */
function edgeTowards(box: Box, point: Point): Point {
  const center = centerOf(box);
  const radius = Math.min(box.width, box.height) / 2;
  const pull = (offset: number, length: number): number => {
    const reach = length / 2 - radius;
    return Math.min(Math.max(offset * 0.7, -reach), reach);
  };
  const aim = {
    x: center.x + pull(point.x - center.x, box.width),
    y: center.y + pull(point.y - center.y, box.height),
  };
  const shareTo = (start: number, end: number, low: number, length: number): number =>
    end === start ? 1 : ((end > start ? low + length : low) - start) / (end - start);
  const share = Math.min(
    shareTo(aim.x, point.x, box.x, box.width),
    shareTo(aim.y, point.y, box.y, box.height),
    1,
  );
  return between(aim, point, share);
}

function direction(from: Point, to: Point): Point {
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  return { x: (to.x - from.x) / length, y: (to.y - from.y) / length };
}

function write({ x, y }: Point): string {
  return `${x.toFixed(1)} ${y.toFixed(1)}`;
}
