/** Every boolean and string that a track has held. Poses are all numbers, so these go by their place here. */
export const labels: unknown[] = [];

export function codeOf(label: unknown): number {
  const code = labels.indexOf(label);
  return code < 0 ? labels.push(label) - 1 : code;
}
