/** Where a model's choices are stored. */
export function choiceKey(modelId: string): string {
  return `three-animator.profile.${modelId}`;
}

/** The knight goes by name, so that the page can look for his choices without the loader. */
export const KNIGHT_KEY = choiceKey('knight');

export function knightHasChoices(): boolean {
  try {
    return Object.keys(JSON.parse(localStorage.getItem(KNIGHT_KEY) ?? '{}') as object).length > 1;
  } catch {
    return false;
  }
}
