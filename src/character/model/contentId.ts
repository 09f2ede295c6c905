/** 64 bits in hex. Not `crypto.subtle`, which a page served over plain http does not have. */
export function contentId(contents: readonly Uint8Array[]): string {
  let low = 0x811c9dc5;
  let high = 0x9e3779b9;
  for (const bytes of contents) {
    for (let index = 0; index < bytes.length; index++) {
      low = Math.imul(low ^ bytes[index], 0x01000193);
      high = Math.imul(high ^ (high >>> 15) ^ bytes[index], 0x85ebca6b);
    }
  }
  return [high, low].map((half) => (half >>> 0).toString(16).padStart(8, '0')).join('');
}
