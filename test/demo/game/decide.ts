interface Spot {
  x: number;
  z: number;
}

const distance = (a: Spot, b: Spot) => Math.hypot(a.x - b.x, a.z - b.z);

/** The one of a keyboard's eight directions that leads from one spot towards another. */
export function steer(from: Spot, to: Spot) {
  const key = (metres: number) => (Math.abs(metres) > distance(from, to) * 0.38 ? Math.sign(metres) : 0);
  const [x, z] = [key(to.x - from.x), key(to.z - from.z)];
  const length = Math.hypot(x, z) || 1;
  return { x: x / length, z: z / length };
}

/** A player with a keyboard and no plan: he runs at the nearest ball, and swings as he nears it. */
export function decide({ hero, balls }: { hero: Spot; balls: Spot[] }, swingAtMetres = 2.1) {
  const [ball] = balls.toSorted((a, b) => distance(hero, a) - distance(hero, b));
  if (!ball) return { x: 0, z: 0, attack: false };
  return { ...steer(hero, ball), attack: distance(hero, ball) < swingAtMetres };
}
