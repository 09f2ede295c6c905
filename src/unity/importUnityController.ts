import { gatherFiles, type CharacterSource } from '../character/files/gatherFiles.js';
import { LoadBudget } from '../character/files/LoadBudget.js';
import { Field } from '../common/validation/Field.js';
import { defineController } from '../controller/defineController.js';
import type { Controller } from '../controller/Names.js';
import type { UnityClip } from './convert/ClipTable.js';
import { convertController } from './convert/convertController.js';
import { chooseController, listControllers } from './files/chooseController.js';
import { Project } from './files/Project.js';
import { readController } from './mecanim/readController.js';
import { Report } from './report/Report.js';

export interface UnityImportOptions {
  /** Which `.controller` or `.overrideController` to import, by its name or path. Default: the largest controller. */
  readonly controller?: string;
}

export interface UnityImport {
  readonly controller: Controller;
  readonly clips: UnityClip[];
  /** What was changed or could not be carried over, in sentences. Show them as text, not as HTML. */
  readonly notes: string[];
  /** The paths of all the controllers among the files, with the imported one first. */
  readonly controllers: string[];
}

/**
 * Turns a Unity Animator Controller into one of ours. It takes what `loadCharacter` takes: a `.controller` alone,
 * or a project's folder or zip, whose `.meta` and `.anim` files give the clips' names, lengths and events.
 *
 * ```ts
 * const { controller, clips, notes } = await importUnityController(event.dataTransfer);
 * ```
 */
export async function importUnityController(
  source: CharacterSource,
  options: UnityImportOptions = {},
): Promise<UnityImport> {
  const wanted = new Field(options, "importUnityController's options").only(['controller']).get('controller');
  const { files, failures } = await gatherFiles(source, new LoadBudget());
  const candidates = listControllers(files);
  if (candidates.length === 0 && failures.length > 0) throw failures[0];

  const file = await chooseController(candidates, wanted.given ? wanted.string() : undefined);
  const others = candidates.filter((each) => each !== file).map(({ path }) => path);
  const report = new Report(file.name);
  if (others.length > 0 && !wanted.given) {
    report.note(others, `Only "${file.name}" was imported. The option "controller" picks another.`);
  }
  for (const { message } of failures) report.note([], message);

  const project = await Project.open(files, report);
  const { definition, clips } = convertController(await readController(file, project, report), report);
  return {
    controller: defineController(definition),
    clips,
    notes: report.notes,
    controllers: [file.path, ...others],
  };
}
