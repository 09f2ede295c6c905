import { readFile } from 'node:fs/promises';
import { AnimationClip, AnimationMixer, LoopOnce, Quaternion, Vector3 } from 'three';
import { GLTFLoader, type GLTF } from 'three/addons/loaders/GLTFLoader.js';
import type { ModelSource } from '../../models/source/ModelSource.js';
import type { ClipName } from '../../models/source/clips/index.js';
import { robot, robotTournament } from '../../models/source/robot/robot.js';
import type { Bone } from '../../models/source/Skeleton.js';

export const committedFile = (character: ModelSource) =>
  readFile(new URL(`../../models/${character.name.toLowerCase()}.glb`, import.meta.url));

async function parse(character: ModelSource) {
  return new GLTFLoader().parseAsync(new Uint8Array(await committedFile(character)).buffer, '');
}

/** A committed model as three.js loads it, posed by a plain mixer under the knight's names. */
export class Puppet {
  private readonly mixer: AnimationMixer;

  static async load(character: ModelSource) {
    const gltf = await parse(character);
    if (character === robot) gltf.animations.push(...(await parse(robotTournament)).animations);
    return new Puppet(character, gltf);
  }

  constructor(
    private readonly character: ModelSource,
    readonly gltf: GLTF,
  ) {
    this.mixer = new AnimationMixer(gltf.scene);
  }

  clip(name: ClipName) {
    return AnimationClip.findByName(this.gltf.animations, this.character.clipNames?.[name] ?? name)!;
  }

  bone(name: Bone) {
    return this.gltf.scene.getObjectByName(this.character.boneNames?.[name] ?? name)!;
  }

  pose(name: ClipName, at: number) {
    this.mixer.stopAllAction();
    const action = this.mixer.clipAction(this.clip(name)).setLoop(LoopOnce, 1).play();
    action.clampWhenFinished = true;
    this.mixer.update(at * action.getClip().duration);
    return this;
  }

  /** A point in the model, given in a bone's own space. */
  at(name: Bone, x = 0, y = 0, z = 0) {
    return this.bone(name).localToWorld(new Vector3(x, y, z));
  }

  /** Degrees that a bone is turned from rest, against its parent. */
  bend(name: Bone) {
    return (this.bone(name).quaternion.angleTo(new Quaternion()) * 180) / Math.PI;
  }
}
