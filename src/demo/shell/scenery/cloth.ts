import { palette } from '../palette.js';
import type { MeshBuilder, Place, Point } from './MeshBuilder.js';

const FESTIVE = [palette.red, palette.cream, palette.gold, palette.blue, palette.cream, palette.teal];

/** A pole with a long pennant. */
export function addFlag(builder: MeshBuilder, place: Place, color: string, height = 1.2): void {
  builder.at(place, () => {
    builder.cylinder(palette.woodDark, 0.04, height, {}, 5);
    builder.ball(palette.gold, 0.09, { y: height + 0.05 }, 0);
    const edge = (along: number, side: number): Point => [
      along,
      height - 0.28 + side * 0.24 * (1 - along / 1.25),
      0,
    ];
    for (let x = 0; x < 1.2; x += 0.25) {
      builder.polygon(
        color,
        [edge(x, 1), edge(x, -1), edge(x + 0.25, -1), edge(x + 0.25, 1)],
        ([along]) => along * 0.16,
      );
    }
  });
}

/** A swallow-tailed banner that hangs down 1.6 m from its place, facing +z. */
export function addBanner(builder: MeshBuilder, place: Place, color: string): void {
  const sway = ([, y]: Point) => -y * 0.035;
  const shape = (depth: number, ...corners: [number, number][]) =>
    corners.map(([x, y]): Point => [x, y, depth]);
  builder.at(place, () => {
    builder.box(palette.gold, 0.96, 0.07, 0.07);
    builder.polygon(color, shape(0, [0, -1.3], [0.4, -1.6], [0.4, 0], [-0.4, 0], [-0.4, -1.6]), sway);
    builder.polygon(palette.gold, shape(0.03, [0, -0.95], [0.24, -0.63], [0, -0.31], [-0.24, -0.63]), sway);
  });
}

/** A sagging string of little flags. */
export function addBunting(builder: MeshBuilder, from: Point, to: Point): void {
  const length = Math.hypot(to[0] - from[0], to[2] - from[2]);
  const count = Math.round(length / 0.4);
  const along = (t: number, drop = 0): Point => [
    from[0] + (to[0] - from[0]) * t,
    from[1] + (to[1] - from[1]) * t - length * 0.45 * t * (1 - t) - drop,
    from[2] + (to[2] - from[2]) * t,
  ];
  for (let i = 0; i < count; i++) {
    const [start, end] = [i / count, (i + 1) / count];
    const tip = along((start + end) / 2, 0.38);
    builder.polygon(palette.woodDark, [along(start), along(end), along(end, -0.025), along(start, -0.025)]);
    builder.polygon(FESTIVE[i % FESTIVE.length], [along(start), tip, along(end)], (point) =>
      point === tip ? 0.08 : 0,
    );
  }
}
