import { speedUp, type Result } from './race.js';

export const micros = (result?: Result) => result?.micros.toFixed(result.micros < 10 ? 2 : 1) ?? '–';
export const times = (theirs: Result | undefined, ours: Result) =>
  theirs ? `${speedUp(theirs, ours).toFixed(1)}×` : '–';

/** Prints a Markdown table a row at a time. The first row's keys are its headings. */
export function table(title: string) {
  const print = (cells: unknown[]) => console.log(`| ${cells.join(' | ')} |`);
  let hasHeadings = false;
  console.log(`\n${title}\n`);
  return (row: Record<string, string | number>) => {
    if (!hasHeadings) [Object.keys(row), Object.keys(row).map(() => '---')].forEach(print);
    hasHeadings = true;
    print(Object.values(row));
  };
}
