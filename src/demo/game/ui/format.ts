export function formatScore(score: number): string {
  return score.toLocaleString('en');
}

export function capitalize(word: string): string {
  return word[0].toUpperCase() + word.slice(1);
}
