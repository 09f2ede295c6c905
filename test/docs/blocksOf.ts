/** The fenced code blocks of one language in a Markdown text. */
export function blocksOf(markdown: string, language: string): string[] {
  return [...markdown.matchAll(/^```(\w*)\n(.*?)^```/gms)].flatMap(([, kind, code]) =>
    kind === language ? code : [],
  );
}
