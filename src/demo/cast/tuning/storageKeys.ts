/** The knight's records go by name, so that the page can look for them without the character loader. */
export const KNIGHT_ID = 'knight';

/** The `localStorage` keys of one character's records. */
export function storageKeys(id: string) {
  return {
    profile: `three-animator.profile.${id}`,
    controller: `three-animator.controller.${id}`,
    studio: `three-animator.studio.${id}`,
  };
}

export function knightHasChoices(): boolean {
  try {
    const record = JSON.parse(localStorage.getItem(storageKeys(KNIGHT_ID).profile) ?? '{}') as object;
    // The version is always there.
    return Object.keys(record).length > 1;
  } catch {
    return false;
  }
}
