import { element } from './element.js';

/** Some browsers read the address only after the click has returned. */
const REVOKE_AFTER_MILLISECONDS = 10_000;

/** Saves text or bytes as a file. */
export function download(name: string, contents: BlobPart, type = 'application/json'): void {
  const href = URL.createObjectURL(new Blob([contents], { type }));
  element('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), REVOKE_AFTER_MILLISECONDS);
}
