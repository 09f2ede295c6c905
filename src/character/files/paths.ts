export function baseName(path: string): string {
  return path.slice(path.search(/[^/\\]*$/));
}

/** Lower case, without the dot; empty if there is none. */
export function extensionOf(path: string): string {
  return /\.([^./\\]+)$/.exec(path)?.[1].toLowerCase() ?? '';
}

export function stemOf(path: string): string {
  return baseName(path).replace(/(?<=.)\.[^.]+$/, '');
}

/** Undoes percent-escapes. Exporters also write a bare `%`, which stays. */
export function unescapePath(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    return uri;
  }
}

/** A path's parts, spelt alike whatever system wrote them, with `.` and `..` followed. */
export function comparableParts(path: string): string[] {
  const parts: string[] = [];
  for (const part of path.normalize('NFC').toLowerCase().split(/[/\\]/)) {
    if (part === '..') parts.pop();
    else if (part !== '' && part !== '.') parts.push(part);
  }
  return parts;
}
