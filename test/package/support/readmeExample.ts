import { readFileSync } from 'node:fs';

/** The README's first block of TypeScript. */
export const readmeExample = /^```ts\n(.*?)^```/ms.exec(readFileSync('README.md', 'utf8'))![1];
