interface Spot {
  x: number;
  z: number;
}

const distance = (a: Spot, b: Spot) => Math.hypot(a.x - b.x, a.z - b.z);

/** The keys that lead from one spot towards another: -1, 0 or 1 on each axis. */
export function steer(from: Spot, to: Spot) {
  const key = (metres: number) => (Math.abs(metres) > distance(from, to) * 0.38 ? Math.sign(metres) : 0);
  return { x: key(to.x - from.x), z: key(to.z - from.z) };
}

/** A player with a keyboard and no plan: he runs at the nearest ball, and swings as he nears it. */
export function decide({ hero, balls }: { hero: Spot; balls: Spot[] }, swingAtMetres = 2.1) {
  const [ball] = balls.toSorted((a, b) => distance(hero, a) - distance(hero, b));
  if (!ball) return { x: 0, z: 0, attack: false };
  return { ...steer(hero, ball), attack: distance(hero, ball) < swingAtMetres };
}
