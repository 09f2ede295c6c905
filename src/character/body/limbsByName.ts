import type { Object3D } from 'three';
import { isDrawn } from '../base/sceneNodes.js';
import { contains } from './hierarchy.js';
import type { Limb, Limbs, Side } from './Humanoid.js';
import type { BoneName } from './readBoneName.js';

/** Finds the four limbs in Mixamo, Rigify, Unreal, VRM, Biped and plain names. Parents must come first. */
export function limbsByName(names: readonly BoneName[]): Limbs | undefined {
  const [leftArm, rightArm] = [armOf(names, 'Left'), armOf(names, 'Right')];
  const [leftLeg, rightLeg] = [legOf(names, 'Left'), legOf(names, 'Right')];
  if (!leftArm || !rightArm || !leftLeg || !rightLeg) return undefined;
  return { arms: { Left: leftArm, Right: rightArm }, legs: { Left: leftLeg, Right: rightLeg } };
}

/** A search for the first bone on one side whose name ends in a pattern; with `below`, only under that bone. */
function finder(names: readonly BoneName[], wanted: Side) {
  return (pattern: RegExp, below?: Object3D): Object3D | undefined =>
    names.find(
      ({ node, side, part }) =>
        side === wanted && pattern.test(part) && (!below || isJointUnder(below, node)),
    )?.node;
}

/** In a model of rigid parts, a limb's node often holds a mesh named like it, which is no further joint. */
function isJointUnder(limb: Object3D, node: Object3D): boolean {
  const isItsMesh = node.parent === limb && isDrawn(node) && !isDrawn(limb) && node.children.length === 0;
  return node !== limb && !isItsMesh && contains(limb, node);
}

function armOf(names: readonly BoneName[], side: Side): Limb | undefined {
  const find = finder(names, side);
  const upper =
    find(/(up(per)?arm|armup(per)?)$/) ?? find(/(?<!fore|low|lower)arm$/) ?? find(/(shoulder|shldr(bend)?)$/);
  if (!upper) return undefined;
  const lower = find(/((fore|low|lower)arm(bend)?|armlow(er)?|elbow)$/) ?? find(/arm$/, upper);
  const end = find(/(hand|wrist)$/, upper) ?? (lower && (find(/^(hand|wrist)$/) ?? find(/^arm$/, lower)));
  const shoulder = find(/(shoulder|clavicle|collar)$/);
  return { upper, lower, end, shoulder: shoulder === upper ? undefined : shoulder };
}

function legOf(names: readonly BoneName[], side: Side): Limb | undefined {
  const find = finder(names, side);
  const upper = find(/(up(per)?leg|legup(per)?|thigh(bend)?)$/) ?? find(/(?<!low|lower)leg$/) ?? find(/hip$/);
  if (!upper) return undefined;
  const lower = find(/(low(er)?leg|leglow(er)?|shin|calf)$/) ?? find(/(leg|knee)$/, upper);
  const end = find(/(foot|ankle)$/, upper) ?? find(/(foot|ankle)$/) ?? (lower && find(/leg$/, lower));
  return { upper, lower, end, toes: end && find(/(toes?|toebase|ball)$/, end) };
}
