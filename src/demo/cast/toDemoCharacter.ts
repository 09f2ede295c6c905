import type { Character } from 'three-animator/character';
import type { DemoCharacter } from '../shell/DemoCharacter.js';
import { markWeaponTip } from './markWeaponTip.js';

/** `tip` names the node at the weapon's end, where that is known. */
export function toDemoCharacter(character: Character, tip?: string): DemoCharacter {
  const { model, roles, clips, clipMap, boneMap, hit } = character;
  return {
    name: model.name,
    roles,
    clips,
    clipMap,
    boneMap,
    hitAt: hit,
    // Preparing retimes every character's gaits to these.
    walkSpeed: 1,
    runSpeed: 3,
    instantiate() {
      const body = character.instantiate();
      return { ...body, tip: (tip && body.root.getObjectByName(tip)) || markWeaponTip(body.hand) };
    },
    // The model outlives each set of choices, so the store frees it.
    dispose() {},
  };
}
