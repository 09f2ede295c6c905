import type { CharacterSource } from 'three-animator/character';

/** What someone has handed to the page. */
export interface LoadRequest {
  /** For the progress bar. */
  readonly label: string;
  /** Null if only profiles came. */
  readonly source: CharacterSource | null;
  readonly profiles: readonly File[];
}

export function requestForAddress(address: string): LoadRequest {
  const name = /([^/?#]+\.\w+)($|[?#])/.exec(address)?.[1];
  return { label: name ?? 'the character', source: address, profiles: [] };
}

export function requestForFiles(files: readonly (File | FileSystemEntry)[]): LoadRequest {
  const profiles = files.filter(isProfile);
  const rest = files.filter((file) => !isProfile(file));
  const label = rest.length === 1 ? rest[0].name : `${rest.length} files`;
  return { label, source: profiles.length > 0 && rest.length === 0 ? null : rest, profiles };
}

/** A folder may hold any JSON, so only a loose file counts. The loader finds a folder's profile by its name. */
function isProfile(file: File | FileSystemEntry): file is File {
  return file instanceof File && !file.webkitRelativePath && /\.json$/i.test(file.name);
}
