const MOST_MEGABYTES = 100;

/** A file's text, in UTF-8 or, as some Windows tools save it, in UTF-16 with a byte order mark. */
export async function readText(file: Blob): Promise<string> {
  if (file.size > MOST_MEGABYTES * 2 ** 20) throw new Error(`The file is larger than ${MOST_MEGABYTES} MB.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const mark = (bytes[0] << 8) | bytes[1];
  const encoding = mark === 0xfffe ? 'utf-16le' : mark === 0xfeff ? 'utf-16be' : 'utf-8';
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new Error('The file is not UTF-8 text. The inspector opens controllers and recordings, as JSON.', {
      cause,
    });
  }
}
