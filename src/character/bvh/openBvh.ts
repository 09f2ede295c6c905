import { Group, Vector3, type AnimationClip, type Bone } from 'three';
import { BVHLoader } from 'three/addons/loaders/BVHLoader.js';
import { decodeText } from '../../common/text/decodeText.js';
import { CharacterError } from '../base/CharacterError.js';
import { targetOf } from '../base/tracks.js';
import { checkSize } from '../files/LoadBudget.js';
import type { SourceFile } from '../files/SourceFile.js';
import { checkDepth, checkNodeCount, checkTransform } from '../parsing/checks.js';
import type { ModelFile } from '../parsing/ModelFile.js';
import { NodeNames } from '../parsing/NodeNames.js';

/** What a joint's position, rotation and their times take for each frame. */
const BYTES_PER_KEY = 36;

export function openBvh(file: SourceFile, bytes: Uint8Array): ModelFile {
  const parse: ModelFile['parse'] = async () => {
    try {
      return {
        ...readBvh(file.name, decodeText(bytes)),
        content: [bytes],
        userData: {},
        missingPictures: [],
        warnings: [],
      };
    } catch (cause) {
      throw CharacterError.from(cause, file.name, 'is not valid BVH');
    }
  };
  return {
    file,
    format: 'bvh',
    byteLength: bytes.length,
    vertexCounts: [],
    hasSkin: false,
    clipCount: 1,
    parse,
  };
}

function readBvh(file: string, text: string): { scene: Group; clips: AnimationClip[] } {
  const [hierarchy, motion] = text.split(/^\s*MOTION\s*$/im);
  if (motion === undefined) throw new CharacterError(file, 'is cut off: it has no MOTION section.');
  // three's loader wants each brace on a line of its own, and cuts a name at its first space.
  const names = new NodeNames();
  const written = new Map<string, string>();
  const lines = hierarchy
    .replace(/[{}]/g, '\n$&\n')
    .replace(/^\s*(ROOT|JOINT)[ \t]+(.*\S)/gim, (_, kind: string, name: string) => {
      const unique = names.forNode(name, written.size);
      written.set(unique, name);
      return `${kind} ${unique}`;
    });
  checkHierarchy(file, lines, written.size);
  const { skeleton, clip } = new BVHLoader().parse(
    `${lines}\nMOTION\n${checkMotion(file, lines, motion, written.size)}`,
  );

  for (const bone of skeleton.bones) {
    checkTransform(file, `joint "${bone.name}"`, bone.position.toArray());
    bone.userData.name = written.get(bone.name) ?? 'End';
    if (!written.has(bone.name)) bone.name = names.take(`${bone.parent!.name}_End`);
  }
  undoDoubledOffsets(clip, skeleton.bones);
  return { scene: new Group().add(skeleton.bones[0]), clips: [clip] };
}

function checkHierarchy(file: string, hierarchy: string, joints: number): void {
  checkNodeCount(file, joints);
  let depth = 0;
  for (const [brace] of hierarchy.matchAll(/[{}]/g)) checkDepth(file, (depth += brace === '{' ? 1 : -1));
  if (depth !== 0 || joints === 0) throw new CharacterError(file, 'is damaged: its HIERARCHY is incomplete.');
  if (hierarchy.match(/^\s*ROOT /gim)?.length !== 1) {
    throw new CharacterError(file, 'must have one ROOT. Export each performer to a file of its own.');
  }
}

/** Gives the section again in the one layout that the loader reads: a line for each frame. */
function checkMotion(file: string, hierarchy: string, motion: string, joints: number): string {
  const header = /^\s*Frames\s*:\s*(\d+)\s+Frame\s+Time\s*:\s*(\S+)/i.exec(motion);
  const [frames, seconds] = [Number(header?.[1]), Number(header?.[2])];
  if (!header || !(frames > 0 && seconds > 0)) {
    throw new CharacterError(file, 'has no frames, or no "Frames:" and "Frame Time:" lines.');
  }
  checkSize(file, frames * joints * BYTES_PER_KEY, ' once decoded');
  const channels = [...hierarchy.matchAll(/CHANNELS\s+(\d+)/g)].reduce(
    (sum, [, count]) => sum + Number(count),
    0,
  );
  const values = motion.slice(header[0].length).match(/\S+/g) ?? [];
  const whole = Math.floor(values.length / channels);
  if (whole < frames) throw new CharacterError(file, `is cut off: it has ${whole} of its ${frames} frames.`);
  const wrong = values.findIndex(
    (value, index) => index < frames * channels && !Number.isFinite(Number(value)),
  );
  if (wrong >= 0) {
    throw new CharacterError(
      file,
      `has a value that is not a number in frame ${Math.floor(wrong / channels) + 1}.`,
    );
  }
  const rows = Array.from({ length: frames }, (_, frame) =>
    values.slice(frame * channels, (frame + 1) * channels).join(' '),
  );
  return [`Frames: ${frames}`, `Frame Time: ${seconds}`, ...rows].join('\n');
}

/** The loader adds a joint's offset to its position channels, but most files have it in them already. */
function undoDoubledOffsets(clip: AnimationClip, bones: Bone[]): void {
  const offsets = new Map(bones.map((bone) => [bone.name, bone.position]));
  for (const track of clip.tracks) {
    const { node, property } = targetOf(track);
    if (property !== 'position') continue;
    const offset = offsets.get(node)!;
    const channels = new Vector3().fromArray(track.values).sub(offset);
    if (channels.distanceTo(offset) >= channels.length()) continue;
    track.values = track.values.map((value, index) => value - offset.getComponent(index % 3));
  }
}
