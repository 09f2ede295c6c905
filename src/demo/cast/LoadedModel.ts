import { MODEL_EXTENSIONS, type CharacterModel } from 'three-animator/character';

/** A file as `loadCharacter` takes it. Its name is its path within the drop. */
export interface HeldFile {
  readonly name: string;
  readonly data: Uint8Array;
}

/** The files that one load read. */
export interface Drop {
  readonly files: readonly HeldFile[];
  /** The body that was chosen, if there were several. */
  readonly body?: string;
  /** Any body in them was passed over. */
  readonly clipsOnly?: boolean;
}

/** A model, and the drops that make it again when each is loaded onto the last. The starter app holds them. */
export interface LoadedModel {
  readonly model: CharacterModel;
  readonly drops: readonly Drop[];
}

/** What there is after `drop` was loaded onto `before`, and gave `model`. */
export function afterDrop(before: LoadedModel, drop: Drop, model: CharacterModel): LoadedModel {
  if (model.outcome === 'character') return { model, drops: [drop] };
  if (model.outcome === 'reexport') return { model, drops: [drop, ...clipDropsOf(before)] };
  return { model, drops: model.outcome === 'repeat' ? before.drops : [...before.drops, drop] };
}

export function isModelFile(path: string): boolean {
  return MODEL_EXTENSIONS.some((extension) => path.toLowerCase().endsWith(`.${extension}`));
}

export function fileNameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** Each file's name, or its whole path if another has that name too. */
export function shortNamesOf(paths: readonly string[]): string[] {
  const names = paths.map(fileNameOf);
  return names.map((name, index) => (names.indexOf(name) === names.lastIndexOf(name) ? name : paths[index]));
}

/** The drops that still have clips to give once the old body is taken out. */
function clipDropsOf({ model, drops: [first, ...later] }: LoadedModel): Drop[] {
  const files = first.files.filter(({ name }) => fileNameOf(name) !== model.files[0]);
  return [{ files }, ...later].filter((drop) => drop.files.some(({ name }) => isModelFile(name)));
}
