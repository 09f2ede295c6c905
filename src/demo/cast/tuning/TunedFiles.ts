import type { CharacterModel } from 'three-animator/character';
import type { Field } from '../../../common/validation/Field.js';
import { Stored } from '../../shell/Stored.js';

/** Enough of a file to know a later export of it. */
export interface TunedFile {
  /** The id that its tuning is saved under. */
  readonly id: string;
  readonly name: string;
  readonly shapeId: string;
  readonly boneCount: number;
}

const MAX_FILES = 200;

/** The files that have been tuned, the latest first. A new export has a new id, and finds its tuning here. */
export class TunedFiles {
  private readonly record: Stored<{ files: readonly TunedFile[] }>;

  constructor(report: (problem: string) => void) {
    const read = (record: Field) => ({ files: record.get('files').items().map(readFile) });
    const key = 'three-animator.tuned-files';
    this.record = new Stored(
      { key, label: 'tuned files', version: 1, fallback: { files: [] }, read },
      report,
    );
  }

  add(id: string, { name, shapeId, bones }: CharacterModel): void {
    const others = this.files.filter((file) => file.id !== id);
    this.record.save({
      files: [{ id, name, shapeId, boneCount: bones.length }, ...others].slice(0, MAX_FILES),
    });
  }

  /** The same mesh under any name, or else a changed mesh with the same name and as many bones. */
  findEarlierExport({ name, shapeId, bones }: CharacterModel): TunedFile | undefined {
    const { files } = this;
    return (
      files.find((file) => file.shapeId === shapeId) ??
      files.find((file) => file.name === name && file.boneCount === bones.length)
    );
  }

  private get files(): readonly TunedFile[] {
    this.record.reload();
    return this.record.value.files;
  }
}

function readFile(file: Field): TunedFile {
  const [id, name, shapeId] = ['id', 'name', 'shapeId'].map((key) => file.get(key).string());
  return { id, name, shapeId, boneCount: file.get('boneCount').number(0) };
}
