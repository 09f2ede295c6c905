/** A tree or a machine can be used many times over, so a small file could otherwise expand without end. */
const MAX_PARTS = 100_000;

/** What one import has to tell: its notes, or the error that stops it. */
export class Report {
  /** The things that each sentence is about, so that a hundred states with one difference make one note. */
  private readonly subjects = new Map<string, Set<string>>();
  private parts = 0;

  constructor(private readonly fileName: string) {}

  get notes(): string[] {
    return Array.from(this.subjects, ([sentence, subjects]) => {
      const names = Array.from(subjects, (name) => `"${name}"`).join(', ');
      return names ? `${names}: ${sentence}` : sentence;
    });
  }

  note(about: string | readonly string[], sentence: string): void {
    const subjects = this.subjects.get(sentence) ?? new Set();
    for (const name of [about].flat()) subjects.add(name);
    this.subjects.set(sentence, subjects);
  }

  /** `problem` continues a sentence that starts with the controller's file name. */
  fail(problem: string): never {
    throw new Error(`"${this.fileName}" ${problem}`);
  }

  /** Counts states, motions and transitions as they are read or made. */
  countParts(count = 1): void {
    this.parts += count;
    if (this.parts > MAX_PARTS) {
      this.fail(`is too large: it comes to over ${MAX_PARTS} states, motions and transitions.`);
    }
  }
}
