/** Metres between the centres of two knights who touch. */
const GAP = 1.2;
const BUCKETS = 1 << 14;

const firstInBucket = new Int32Array(BUCKETS);
const nextInBucket: number[] = [];

/** Eases apart those who overlap. A grid, hashed into buckets, keeps the cost for each the same in any crowd. */
export function keepApart(spots: readonly { x: number; z: number }[], seconds: number): void {
  const share = Math.min(seconds * 10, 0.5);
  firstInBucket.fill(-1);
  spots.forEach((spot, i) => {
    const column = Math.floor(spot.x / GAP);
    const row = Math.floor(spot.z / GAP);
    for (let near = 0; near < 9; near++) {
      const bucket = bucketOf(column + (near % 3) - 1, row + Math.floor(near / 3) - 1);
      for (let j = firstInBucket[bucket]; j >= 0; j = nextInBucket[j]) {
        const dx = spot.x - spots[j].x;
        const dz = spot.z - spots[j].z;
        const distance = Math.sqrt(dx * dx + dz * dz);
        if (distance >= GAP || distance === 0) continue;
        const push = (GAP / distance - 1) * share;
        spot.x += dx * push;
        spot.z += dz * push;
        spots[j].x -= dx * push;
        spots[j].z -= dz * push;
      }
    }
    nextInBucket[i] = firstInBucket[bucketOf(column, row)];
    firstInBucket[bucketOf(column, row)] = i;
  });
}

function bucketOf(column: number, row: number): number {
  return (column + row * 181) & (BUCKETS - 1);
}
