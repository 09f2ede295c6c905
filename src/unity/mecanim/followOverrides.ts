import type { AssetFile, AssetObject } from '../files/AssetFile.js';
import type { Project } from '../files/Project.js';
import { listOf, referenceOf, type Reference } from '../files/yaml.js';

/** One override controller's clips, by the key of the clip that each replaces. */
export type Overrides = ReadonlyMap<string, { readonly reference: Reference; readonly file: AssetFile }>;

/** Tells clips apart. Models share their clips' ids, so the id alone will not do. */
export function keyOf(reference: Reference, file: AssetFile, project: Project): string {
  const place = reference.guid ? (project.pathOf(reference) ?? reference.guid) : file.path;
  return `${place}#${reference.fileID}`;
}

/** Follows a chain of override controllers down to its controller. The overrides come innermost first. */
export async function followOverrides(
  first: AssetFile,
  project: Project,
): Promise<{ controller: AssetObject; overrides: Overrides[] }> {
  const overrides: Overrides[] = [];
  const paths = new Set<string>();
  for (let file = first; ;) {
    if (paths.has(file.path))
      first.fail(`is part of a cycle of overrides, which comes back to "${file.name}".`);
    paths.add(file.path);
    const object =
      file.firstOfType('AnimatorController', 'AnimatorOverrideController') ??
      file.fail('holds no Animator Controller: it is another kind of asset, or it is cut off.');
    if (object.type === 'AnimatorController') return { controller: object, overrides };

    overrides.unshift(readOverrides(object, project));
    const base = referenceOf(object.get('m_Controller')) ?? file.fail('has no controller to override.');
    file =
      (await project.findFile(base)) ??
      file.fail('overrides a controller that is missing. Give that file too, with its .meta.');
  }
}

function readOverrides(object: AssetObject, project: Project): Overrides {
  const { file } = object;
  return new Map(
    listOf(object.get('m_Clips')).flatMap((pair) => {
      const [original, reference] = ['m_OriginalClip', 'm_OverrideClip'].map((key) =>
        referenceOf(pair.get(key)),
      );
      return original && reference ? [[keyOf(original, file, project), { reference, file }] as const] : [];
    }),
  );
}
