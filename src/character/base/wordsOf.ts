/** The lower-case words and numbers of a name in any style: `DEF-upper_arm.L`, `LeftUpLeg`, `Walk01`. */
export function wordsOf(name: string): string[] {
  return (name.match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{Lo}+|\d+/gu) ?? []).map((word) =>
    word.toLowerCase(),
  );
}
