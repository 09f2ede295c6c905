import type { OwnModel } from './loadOwnCharacter.js';

export const KNIGHT: OwnModel = {
  name: 'Knight',
  url: new URL('../../../models/knight.glb', import.meta.url).href,
  hand: 'RightHand',
  tip: 'SwordTip',
};
