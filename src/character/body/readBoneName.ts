import type { Object3D } from 'three';
import { writtenName } from '../base/sceneNodes.js';
import { wordsOf } from '../base/wordsOf.js';
import type { Side } from './Humanoid.js';

export interface BoneName {
  node: Object3D;
  side?: Side;
  /** The name's words run together, without side, numbers or rig prefixes: `upperarm`. */
  part: string;
}

/** Bones that steer or smooth a limb and are not the limb. */
const AUXILIARY =
  /^(ik|fk|pole|target|control|ctrl|twist|roll|tweak|mch|vis|end|nub|leaf|top|socket|slot|sec|adj)$/;
/** Words that tell of the tool that made the rig, not of the bone. */
const NOISE = /^(mixamorig|def|org|bip|biped|b|j|c|cc|base|bone|joint|jnt|bn|valve|character|stretch|x|\d+)$/;

/** What each joint's name says of it. VRM's own table, where a file has one, overrides the names. */
export function readBoneNames(joints: readonly Object3D[]): BoneName[] {
  const listed = joints.filter((node) => typeof node.userData.humanBone === 'string');
  const named = (listed.length > 0 ? listed : joints).map((node) => {
    const name = (node.userData.humanBone as string | undefined) ?? writtenName(node);
    const spaced = name.replace(/^.*[:|]/, '').replace(/^(left|right)|(left|right)$/gi, ' $& ');
    return { node, words: wordsOf(spaced) };
  });
  // Rigify repeats each bone several times, and only the DEF ones move the skin.
  const deforming = named.filter(({ words }) => words[0] === 'def');
  return (deforming.length > 8 ? deforming : named)
    .filter(({ words }) => !words.some((word) => AUXILIARY.test(word)))
    .map(({ node, words }) => ({
      node,
      side: words.map(sideOf).find(Boolean),
      part: words.filter((word) => !sideOf(word) && !NOISE.test(word)).join(''),
    }));
}

function sideOf(word: string): Side | undefined {
  if (/^(l|lf|left)$/.test(word)) return 'Left';
  return /^(r|rt|right)$/.test(word) ? 'Right' : undefined;
}
