import { Box3, type Object3D } from 'three';
import { writtenName } from '../base/sceneNodes.js';
import { wordsOf } from '../base/wordsOf.js';
import { contains } from '../base/hierarchy.js';
import { SIDES, type Humanoid } from '../humanoid/Humanoid.js';

const WEAPON =
  /(sword|shield|axe|bow|dagger|knife|mace|hammer|spear|staff|wand|gun|pistol|rifle|book|mug|throwable)$/;
const PIECE = /^(blade|handle|hilt|guard|grip|pommel|string|rim|scope|magazine)$/;

/** Character packs put every weapon in the hand at once. These are all but one a hand. */
export function spareWeapons({ arms }: Humanoid, parts: readonly Object3D[]): Object3D[] {
  const wordsIn = (part: Object3D): string[] => wordsOf(writtenName(part));
  const weapons = parts.filter(
    (part) =>
      wordsIn(part).some((word) => WEAPON.test(word)) && !wordsIn(part).some((word) => PIECE.test(word)),
  );
  return SIDES.flatMap((side) => {
    const held = weapons.filter((part) => contains(arms[side].lower ?? arms[side].upper, part));
    const kept = held.find((part) => side === 'Left' && wordsIn(part).includes('shield')) ?? held[0];
    const boxOf = (part: Object3D): Box3 => new Box3().setFromObject(part);
    return held.filter(
      (part) => part !== kept && part.parent === kept.parent && boxOf(part).intersectsBox(boxOf(kept)),
    );
  });
}
