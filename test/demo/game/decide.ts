interface Spot {
  x: number;
  z: number;
}

/** A player with a keyboard and no plan: he runs at the nearest ball, and swings as he nears it. */
export function decide({ hero, balls }: { hero: Spot; balls: Spot[] }, swingAtMetres = 2.1) {
  const away = (ball: Spot) => Math.hypot(ball.x - hero.x, ball.z - hero.z);
  const [ball] = balls.toSorted((a, b) => away(a) - away(b));
  if (!ball) return { x: 0, z: 0, attack: false };
  const key = (metres: number) => (Math.abs(metres) > away(ball) * 0.38 ? Math.sign(metres) : 0);
  return { x: key(ball.x - hero.x), z: key(ball.z - hero.z), attack: away(ball) < swingAtMetres };
}
