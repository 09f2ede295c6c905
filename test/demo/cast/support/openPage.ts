import { readFileSync } from 'node:fs';
import { vi } from 'vitest';
import { CharacterStore } from '../../../../src/demo/cast/CharacterStore.js';
import { requestForFiles, type Question } from '../../../../src/demo/cast/loading/LoadRequest.js';
import { runRequest } from '../../../../src/demo/cast/loading/runRequest.js';
import { knight, knightPath } from '../../../character/support/Actor.js';

export interface NamedBytes {
  name: string;
  data: Uint8Array | string;
}

export const json = (name: string, value: unknown): NamedBytes => ({ name, data: JSON.stringify(value) });

/** The store and the loading of a freshly opened page, without its DOM. Stub the storage first. */
export function openPage(hash = '#/studio') {
  vi.stubGlobal('location', { hash });
  const page = {
    errors: [] as string[],
    questions: [] as Question[],
    /** The index of the next answer. Null cancels. */
    answer: 0 as number | null,
    status: '',
  };
  const shell: any = {
    setCharacter() {},
    notices: { error: (text) => page.errors.push(text), info: (text) => (page.status = text) },
  };
  const drops = [{ files: [{ name: 'knight.glb', data: readFileSync(knightPath) }] }];
  const store = new CharacterStore(shell, { model: knight, drops }, {} as any);

  /** A name with a slash is a file in a folder. Resolves to the page's news. */
  async function drop(...dropped: NamedBytes[]): Promise<string> {
    const files = dropped.map(({ name, data }) =>
      Object.assign(new File([data], name.split('/').at(-1)!), {
        webkitRelativePath: name.includes('/') ? name : '',
      }),
    );
    const cancelling = new AbortController();
    const { signal } = cancelling;
    async function ask(question: Question) {
      page.questions.push(question);
      if (page.answer === null) cancelling.abort();
      signal.throwIfAborted();
      return page.answer!;
    }
    page.status = '';
    await runRequest(shell, store, requestForFiles(files), { signal, ask, onProgress() {} }).catch(
      (error) => {
        if (!signal.aborted) throw error;
      },
    );
    return page.status;
  }
  return Object.assign(page, { store, drop });
}
