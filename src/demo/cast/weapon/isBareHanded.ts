import type { Character } from 'three-animator/character';
import { markWeaponTip } from './markWeaponTip.js';

const WEAPON_NAME = /sword|axe(?![a-z])|dagger|knife|mace|hammer|spear|staff|wand|pistol|rifle|weapon/i;

/** Its right hand holds nothing rigid, and it shows no skinned part that is named as a weapon. */
export function isBareHanded(character: Character): boolean {
  const { model, hidden } = character;
  const body = character.instantiate();
  const isSkinned = (part: string) =>
    body.root.getObjectByName(part)?.getObjectByProperty('isSkinnedMesh', true) !== undefined;
  const hasSkinnedWeapon = model.parts.some(
    (part) => WEAPON_NAME.test(part) && !hidden.includes(part) && isSkinned(part),
  );
  const hasRigidWeapon = markWeaponTip(body.grip()?.parent ?? body.hand) !== null;
  body.dispose();
  return !hasSkinnedWeapon && !hasRigidWeapon;
}
