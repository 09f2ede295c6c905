import { AnimationClip, MathUtils, Matrix4, Vector3, type Object3D, type SkinnedMesh } from 'three';
import { createFrame } from './body/createFrame.js';
import { namedBones } from './body/Humanoid.js';
import type { Character, CharacterInstance } from './Character.js';
import { FRAME } from './base/frameNames.js';
import type { CharacterModel } from './model/CharacterModel.js';
import { meshesOf } from './base/sceneNodes.js';
import { checkProfile, type Profile } from './base/Profile.js';
import { resolveChoices } from './resolveChoices.js';
import { alignSwing, hitOf } from './roles/alignSwing.js';
import type { Part } from './roles/Casting.js';
import { castRoles, USUAL_HEIGHT } from './roles/castRoles.js';
import { clipNameOf, mapRoles, ROLES, type Role } from './base/Role.js';
import { studyModel } from './roles/studyModel.js';
import { UniqueNames } from './base/UniqueNames.js';

export interface PrepareOptions {
  /** A humanoid whose clips fill the roles that another humanoid lacks. Without one, stand-ins do. */
  donor?: CharacterModel;
  profile?: Profile;
  /** In metres, 1.6 by default; `'own'` keeps the file's size. */
  height?: number | 'own';
}

/**
 * Sizes a model and gives it a clip for every role. The model is not changed, so call this again for
 * other choices. Throws if the profile is malformed; a name in it that the model lacks is a warning.
 *
 * ```ts
 * const body = prepareCharacter(model, { donor: knight }).instantiate();
 * const animator = new Animator(body.root, body.clips, controller, body);
 * ```
 */
export function prepareCharacter(model: CharacterModel, options: PrepareOptions = {}): Character {
  const { donor, height = USUAL_HEIGHT } = options;
  if (height !== 'own' && !(height > 0 && height < Infinity)) {
    throw new RangeError(`height must be a positive number or 'own', not ${height}.`);
  }
  const profile = { ...checkProfile(options.profile ?? {}), id: model.id };
  const { scale = 1, facing = 0 } = profile;
  const study = studyModel(model);
  const { body } = study;
  const { roles, hidden, warnings, ...choices } = resolveChoices(model, study, profile);
  const metres = (height === 'own' ? 1 / body.fit.scale.y : height) * scale;

  const parts = castRoles({ body, roles, metres }, donor);
  const suggested = hitOf(body, parts.attack);
  const hit = profile.hit ?? suggested.at;
  for (const role of ['attack2', 'attack3'] as const) {
    if (parts[role].clip !== parts.attack.clip)
      parts[role] = { ...parts[role], clip: alignSwing(body, parts[role], hit) };
  }

  // A stand-in moves the whole body, which a mask on the spine would leave out.
  const maskBone =
    choices.maskBone ?? (parts.attack.borrowing?.kind === 'stand-in' ? FRAME.body : body.maskBone);
  const bones = body.humanoid ? namedBones(body.humanoid).map(([name, bone]) => [name, bone.name]) : [];
  const binding = {
    ...listClips(study.clips, parts),
    boneMap: {
      ...(Object.fromEntries(bones) as Record<string, string>),
      Root: FRAME.travel,
      Spine: maskBone,
    },
  };
  const placement = new Matrix4()
    .makeRotationY(facing * MathUtils.DEG2RAD)
    .scale(new Vector3().setScalar(metres))
    .multiply(body.fit.matrix);
  return {
    ...binding,
    model,
    profile,
    roles: mapRoles((role) => roles[role]?.name ?? null),
    borrowed: ROLES.flatMap((role) => parts[role].borrowing ?? []),
    warnings: [...model.warnings, ...warnings],
    humanoid: body.humanoid !== undefined,
    maskBone,
    hidden,
    scale,
    facing,
    hit,
    suggestedHit: suggested.at,
    strides: { walk: parts.walk.speed ?? null, run: parts.run.speed ?? null },
    instantiate: () => ({ ...binding, ...cloneBody(model, placement, hidden, suggested.striker?.name) }),
  };
}

/** A role whose clip had to change gets a copy, named for where it came from. */
function listClips(own: AnimationClip[], parts: Record<Role, Part>): Pick<Character, 'clips' | 'clipMap'> {
  const clips = [...own];
  const names = new UniqueNames(
    ' ',
    own.map((clip) => clip.name),
  );
  const entries = ROLES.map((role) => {
    const { clip, borrowing } = parts[role];
    if (own.includes(clip)) return [clipNameOf(role), clip.name];
    const origin = borrowing && borrowing.kind !== 'reused' ? borrowing.kind : clip.name;
    const name = names.take(`${clipNameOf(role)} (${origin === clipNameOf(role) ? 'fitted' : origin})`);
    clips.push(new AnimationClip(name, clip.duration, clip.tracks));
    return [clipNameOf(role), name];
  });
  return { clips, clipMap: Object.fromEntries(entries) as Character['clipMap'] };
}

function cloneBody(
  model: CharacterModel,
  placement: Matrix4,
  hidden: string[],
  striker: string | undefined,
): Pick<CharacterInstance, 'root' | 'hand' | 'dispose'> {
  const { root, fit, scene } = createFrame(model.scene);
  fit.applyMatrix4(placement);
  for (const part of hidden) hide(scene.getObjectByName(part)!);
  root.updateMatrixWorld(true);
  return {
    root,
    hand: (striker && scene.getObjectByName(striker)) || scene,
    dispose() {
      root.removeFromParent();
      root.traverse((object) => {
        (object as Partial<SkinnedMesh>).skeleton?.dispose();
      });
    },
  };
}

/** `visible` also hides a node's children, so a part that carries others leaves every camera's layers instead. */
function hide(part: Object3D): void {
  for (const mesh of meshesOf(part)) {
    if (mesh.children.length === 0) mesh.visible = false;
    else mesh.layers.disableAll();
  }
}
