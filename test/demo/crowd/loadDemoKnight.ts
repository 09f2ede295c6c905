import { KNIGHT, loadRaw } from '../../support/realCharacters.js';

/** The knight as a scene gets him, but with no loader of the page's. */
export async function loadDemoKnight(): Promise<any> {
  const { clips, copy } = await loadRaw(KNIGHT);
  const instantiate = () => ({ root: copy(), hand: null, tip: null, dispose() {} });
  return { name: 'Knight', roles: {}, clips, hitAt: 0.5, walkSpeed: 1, runSpeed: 3, instantiate };
}
