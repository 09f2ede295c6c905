/**
 * A plain list that V8 stores as doubles from the start, filled with NaN. Posing with these in place of typed arrays
 * measured a fifth faster, as each of those keeps its numbers in a buffer elsewhere.
 */
export function createDoubles(length: number): number[] {
  const doubles: number[] = [];
  for (let i = 0; i < length; i++) doubles.push(NaN);
  return doubles;
}

export function writeDoubles(target: number[], values: ArrayLike<number>, start = 0): number[] {
  for (let i = 0; i < values.length; i++) target[start + i] = values[i];
  return target;
}
