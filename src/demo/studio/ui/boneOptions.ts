import type { CharacterModel } from 'three-animator/character';

const MAX_INDENT = 12;

/** A bone's name without the namespace that would fill a narrow list: `mixamorigLeftHand` → `LeftHand`. */
export function shortBoneName(name: string): string {
  return name.replace(/^(mixamorig\d*|DEF-|J_Bip_|CC_Base_|Character\d*_)(?=.)/, '');
}

/** An option for each bone, indented as a tree. */
export function boneOptions({ bones, scene }: CharacterModel): HTMLOptionElement[] {
  const names = new Set(bones);
  const depths = new Map<string, number>();
  scene.traverse(({ name, parent }) => {
    depths.set(name, parent ? (depths.get(parent.name) ?? 0) + Number(names.has(parent.name)) : 0);
  });
  return bones.map(
    (bone) =>
      new Option('\u00a0'.repeat(Math.min(depths.get(bone)!, MAX_INDENT)) + shortBoneName(bone), bone),
  );
}
