export function clockText(seconds: number): string {
  return `${seconds.toFixed(2)} s`;
}
