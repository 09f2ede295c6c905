import { comparableParts, extensionOf } from '../../character/files/paths.js';
import type { SourceFile } from '../../character/files/SourceFile.js';
import { quote, unknownName } from '../../common/validation/messages.js';

/** The controllers and override controllers among the files. A lone file is judged by its content instead. */
export function listControllers(files: readonly SourceFile[]): SourceFile[] {
  if (files.length === 1) return [...files];
  return files
    .filter(({ path }) => /\.(override)?controller$/i.test(path) && !path.includes('Library/PackageCache/'))
    .sort((a, b) => (a.path < b.path ? -1 : 1));
}

export async function chooseController(
  candidates: SourceFile[],
  wanted: string | undefined,
): Promise<SourceFile> {
  if (candidates.length === 0) throw new Error('The files hold no .controller or .overrideController.');
  if (wanted !== undefined) return findByName(candidates, wanted);
  const plain = candidates.filter(({ path }) => extensionOf(path) === 'controller');
  if (plain.length <= 1) return plain[0] ?? candidates[0];
  // One that cannot be read loses, and is reported only if it is asked for.
  const sizes = await Promise.all(
    plain.map((file) =>
      file.read().then(
        ({ length }) => length,
        () => 0,
      ),
    ),
  );
  return plain[sizes.indexOf(Math.max(...sizes))];
}

/** Takes a whole path, or the end of one, with or without its extension. */
function findByName(candidates: SourceFile[], wanted: string): SourceFile {
  const normalize = (path: string): string => `/${comparableParts(path).join('/')}`;
  const ending = normalize(wanted);
  const exact = candidates.find(({ path }) => normalize(path) === ending);
  if (exact) return exact;
  const matches = candidates.filter(({ path }) =>
    [path, path.replace(/\.\w+$/, '')].some((each) => normalize(each).endsWith(ending)),
  );
  if (matches.length === 1) return matches[0];
  if (matches.length === 0)
    throw new Error(
      unknownName(
        'controller',
        wanted,
        candidates.map(({ name }) => name),
      ),
    );
  const paths = matches.map(({ path }) => `"${path}"`).join(', ');
  throw new Error(`Several controllers are named ${quote(wanted)}. Give one of these paths: ${paths}.`);
}
