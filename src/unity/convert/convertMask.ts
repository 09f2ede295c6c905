import type { MaskDefinition } from '../../controller/definition.js';
import type { Layer, Mask } from '../mecanim/graph.js';

/** A bone, whether the mask has it on, and whether it has the part above on: null at the top. */
type Switch = readonly [bone: string, isOn: boolean, isParentOn: boolean | null];

const FINGERS = ['Thumb', 'Index', 'Middle', 'Ring', 'Little'];
const fingersOf = (side: string): string[][] => FINGERS.map((finger) => [`${side} ${finger} Proximal`]);

/**
 * Unity's body parts, in its order: the index of the part above, and the humanoid bones that the part starts at.
 * Of several choices for a bone, the first that the model has is taken. The last is one that every humanoid has.
 */
const BODY_PARTS: readonly (readonly [parent: number, bones: string[][]])[] = [
  [-1, [['Hips']]],
  [0, [['Spine']]],
  [1, [['Neck', 'Head']]],
  [0, [['LeftUpperLeg']]],
  [0, [['RightUpperLeg']]],
  [1, [['LeftShoulder', 'LeftUpperArm']]],
  [1, [['RightShoulder', 'RightUpperArm']]],
  [5, fingersOf('Left')],
  [6, fingersOf('Right')],
];

/** Undefined where the layer covers the whole body. */
export function convertMask(
  mask: Layer['mask'],
  humanBones: ReadonlyMap<string, string>,
  note: (sentence: string) => void,
): MaskDefinition | undefined {
  if (mask === 'missing')
    note("The layer's mask or its .meta is missing, so the layer covers the whole body.");
  if (!mask || mask === 'missing') return undefined;
  const transforms = transformSwitches(mask);
  const limitsTransforms = transforms.some(([, isOn]) => !isOn);
  const limitsBody = mask.bodyParts.includes(false);
  if (!limitsBody) return limitsTransforms ? toDefinition(transforms) : undefined;

  // Unity goes by the body parts for a humanoid, and by the transforms for any other rig.
  if (limitsTransforms && humanBones.size === 0) {
    note(
      "No clip comes from a humanoid model, so the mask's transforms are used, and its body parts are not.",
    );
    return toDefinition(transforms);
  }
  if (limitsTransforms)
    note("The model is a humanoid, so the mask's body parts are used, and its transforms are not.");
  const definition = toDefinition(bodySwitches(mask, humanBones));
  if (humanBones.size === 0) {
    const bones = Object.values(definition).flat().join(', ');
    note(`The mask has Unity's humanoid names for its bones (${bones}). Give yours in a boneMap.`);
  }
  return definition;
}

function bodySwitches({ bodyParts }: Mask, humanBones: ReadonlyMap<string, string>): Switch[] {
  return BODY_PARTS.flatMap(([parent, bones], part) =>
    bones.flatMap((choices): Switch[] => {
      const bone =
        humanBones.size > 0 ? choices.map((name) => humanBones.get(name)).find(Boolean) : choices.at(-1);
      return bone ? [[bone, bodyParts[part], bodyParts[parent] ?? null]] : [];
    }),
  );
}

/** The empty path is the character itself, which no bone's name stands for. */
function transformSwitches({ transforms }: Mask): Switch[] {
  return [...transforms].flatMap(([path, isOn]): Switch[] => {
    const slash = path.lastIndexOf('/');
    const isParentOn = slash < 0 ? null : (transforms.get(path.slice(0, slash)) ?? false);
    return path ? [[path.slice(slash + 1), isOn, isParentOn]] : [];
  });
}

/** Our masks pass down the skeleton, so they name only the bones that differ from the one above. */
function toDefinition(switches: readonly Switch[]): MaskDefinition {
  const changesTo = (wanted: boolean, top: boolean): string[] =>
    switches
      .filter(([, isOn, isParentOn]) => isOn === wanted && (isParentOn ?? top) !== wanted)
      .map(([bone]) => bone);
  // With no `include`, all that is not excluded is covered, which spares naming the nodes at the top.
  if (changesTo(true, true).length === 0) return { exclude: changesTo(false, true) };
  const exclude = changesTo(false, false);
  return { include: changesTo(true, false), ...(exclude.length > 0 && { exclude }) };
}
