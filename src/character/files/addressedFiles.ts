import { decodeText } from '../../common/text/decodeText.js';
import { CharacterError } from '../base/CharacterError.js';
import type { LoadBudget } from './LoadBudget.js';
import { nodeBuiltin } from './nodeBuiltin.js';
import { baseName, unescapePath } from './paths.js';
import type { FileEntry } from './SourceFile.js';

/** An address is relative to the page in a browser, and to the working folder in Node. */
export function resolveAddress(address: string | URL): URL {
  const page = globalThis.document?.baseURI ?? globalThis.location?.href;
  const isPath = !page && typeof address === 'string' && !/^[a-z][a-z\d+.-]+:/i.test(address);
  const path = isPath && nodeBuiltin('node:url')?.pathToFileURL(address);
  if (path) return path;
  if (!URL.canParse(address, page)) throw new CharacterError(String(address), 'is not a valid address.');
  return new URL(address, page);
}

/** The files under a folder on Node's disk. Undefined for any other address. */
export async function filesInFolder(url: URL, budget: LoadBudget): Promise<FileEntry[] | undefined> {
  const disk = url.protocol === 'file:' ? nodeBuiltin('node:fs/promises') : undefined;
  const found = await disk?.readdir(url, { recursive: true, withFileTypes: true }).catch(() => undefined);
  return found
    ?.filter((entry) => !entry.isDirectory())
    .map(({ parentPath, name }) => fileAt(resolveAddress(`${parentPath}/${name}`), budget));
}

export function fileAt(url: URL, budget: LoadBudget): FileEntry {
  const isInline = url.protocol === 'data:' || url.protocol === 'blob:';
  const isFolder = !isInline && baseName(url.pathname) === '';
  const path = isInline || isFolder ? 'character' : unescapePath(url.pathname);
  const name = isFolder ? unescapePath(url.pathname) : baseName(path);
  /** Where the file turned out to be. After a redirect, its neighbours lie beside the new address. */
  let base = url;

  async function read(): Promise<Uint8Array> {
    if (url.protocol === 'file:') return readFromDisk(url, name, budget);
    const response = await request(url, budget);
    if (response.redirected) base = new URL(response.url);
    return download(response, name, budget);
  }
  return {
    path,
    read: () =>
      read().catch((cause: unknown) => {
        throw CharacterError.from(cause, name, 'could not be fetched');
      }),
    resolve(uri) {
      if (!URL.canParse(uri, base)) return undefined;
      // A model may not send its loader to another site, or from the web to the disk.
      const target = new URL(uri, base);
      return target.protocol === base.protocol && target.host === base.host
        ? fileAt(target, budget)
        : undefined;
    },
  };
}

async function readFromDisk(url: URL, name: string, budget: LoadBudget): Promise<Uint8Array> {
  const disk = nodeBuiltin('node:fs/promises');
  if (!disk) throw new Error('a page cannot read the disk; drop the file instead');
  return budget.take(name, (await disk.stat(url)).size, () => disk.readFile(url));
}

async function request(url: URL, { signal }: LoadBudget): Promise<Response> {
  const response = await fetch(url, { signal }).catch((cause: unknown) => {
    throw new Error('the server cannot be reached, or does not let other sites read it', { cause });
  });
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  return response;
}

async function download(response: Response, name: string, budget: LoadBudget): Promise<Uint8Array> {
  const reader = response.body!.getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  try {
    let announced = Number(response.headers.get('content-length')) || 0;
    budget.expect(name, announced);
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      // A compressed or streamed answer outgrows what it announced.
      budget.expect(name, Math.max(0, next.value.length - announced));
      announced = Math.max(0, announced - next.value.length);
      budget.receive(next.value.length);
      chunks.push(next.value);
    }
  } finally {
    await reader.cancel().catch(() => undefined);
  }
  const bytes = new Uint8Array(await new Blob(chunks).arrayBuffer());
  // Many servers answer an unknown address with their front page, and some call every file HTML.
  const isHtml = response.headers.get('content-type')?.startsWith('text/html');
  if (isHtml && /^\s*</.test(decodeText(bytes.subarray(0, 256)))) {
    throw new Error('the address gives a web page, not the file itself');
  }
  return bytes;
}
