import { CharacterError } from '../base/CharacterError.js';
import type { Intake } from './Intake.js';
import { nodeBuiltin } from './nodeBuiltin.js';
import { baseName, unescapePath } from './paths.js';
import type { SourceFile } from './SourceFile.js';

/** The file at an address: relative to the page in a browser, and to the working folder in Node. */
export function urlFile(address: string | URL, intake: Intake): SourceFile {
  const url = resolve(address);
  const isNamed = url.protocol !== 'data:' && url.protocol !== 'blob:';
  const name = (isNamed && unescapePath(baseName(url.pathname))) || 'character';
  return {
    name,
    read: () =>
      (url.protocol === 'file:' ? readFromDisk : download)(url, name, intake).catch((cause: unknown) => {
        throw CharacterError.from(cause, name, 'could not be fetched');
      }),
    neighbour(uri) {
      if (!URL.canParse(uri, url)) return undefined;
      // A model may not send its loader to another site, or from the web to the disk.
      const target = new URL(uri, url);
      return target.protocol === url.protocol && target.host === url.host
        ? urlFile(target, intake)
        : undefined;
    },
  };
}

function resolve(address: string | URL): URL {
  const page = globalThis.document?.baseURI ?? globalThis.location?.href;
  const isPath = !page && typeof address === 'string' && !/^[a-z][a-z\d+.-]+:/i.test(address);
  const path = isPath && nodeBuiltin('node:url')?.pathToFileURL(address);
  if (path) return path;
  if (!URL.canParse(address, page)) throw new CharacterError(String(address), 'is not a valid address.');
  return new URL(address, page);
}

async function readFromDisk(url: URL, name: string, intake: Intake): Promise<Uint8Array> {
  const disk = nodeBuiltin('node:fs/promises');
  if (!disk) throw new Error('a page cannot read the disk; drop the file instead');
  return intake.take(name, (await disk.stat(url)).size, () => disk.readFile(url));
}

async function download(url: URL, name: string, intake: Intake): Promise<Uint8Array> {
  const response = await fetch(url, { signal: intake.signal }).catch((cause: unknown) => {
    throw new Error('the server cannot be reached, or does not let other sites read it', { cause });
  });
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  const reader = response.body.getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  try {
    // Many servers answer an unknown address with their front page.
    if (response.headers.get('content-type')?.startsWith('text/html')) {
      throw new Error('the address gives a web page, not the file itself');
    }
    let announced = Number(response.headers.get('content-length')) || 0;
    intake.expect(name, announced);
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      // A compressed or streamed answer outgrows what it announced.
      intake.expect(name, Math.max(0, next.value.length - announced));
      announced = Math.max(0, announced - next.value.length);
      intake.receive(next.value.length);
      chunks.push(next.value);
    }
  } finally {
    await reader.cancel().catch(() => undefined);
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}
