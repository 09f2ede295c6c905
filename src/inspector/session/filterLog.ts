import type { LogEntry } from './Recording.js';

/** The entries that hold any of the filter's words, and none of those that start with a minus. */
export function filterLog(log: readonly LogEntry[], filter: string): LogEntry[] {
  const words = filter.toLowerCase().split(/[\s,]+/);
  const wanted = words.filter((word) => word !== '' && !word.startsWith('-'));
  const unwanted = words.filter((word) => /^-./.test(word)).map((word) => word.slice(1));
  return log.filter(({ kind, source, text, detail }) => {
    const line = `${kind} ${source} ${text} ${detail}`.toLowerCase();
    const has = (word: string): boolean => line.includes(word);
    return (wanted.length === 0 || wanted.some(has)) && !unwanted.some(has);
  });
}
