/** A clip's name without what differs from one tool to the next: `Hero@Run_Fast` and `run fast` are both `runfast`. */
export function looseName(name: string): string {
  const letters = name.replace(/^.*[@|]/, '').replace(/[^\p{L}\p{N}]/gu, '');
  return letters.toLowerCase() || name;
}
