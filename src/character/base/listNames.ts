export const MAX_LISTED = 5;

/** Quotes names for a message: `"a", "b" and "c"`. A long list ends with how many more there are. */
export function listNames(names: readonly string[]): string {
  const items = names.slice(0, MAX_LISTED).map((name) => `"${name}"`);
  if (names.length > MAX_LISTED) items.push(`${names.length - MAX_LISTED} more`);
  return new Intl.ListFormat('en-GB').format(items);
}
