import { readFileSync } from 'node:fs';

const range: string = JSON.parse(readFileSync('package.json', 'utf8')).peerDependencies.three;
const [, oldest, beyond] = /^>=0\.(\d+)\.0 <0\.(\d+)\.0$/.exec(range) ?? [];
if (!oldest) throw new Error(`three's peer range must read ">=0.a.0 <0.b.0", not "${range}".`);

/** The two ends of the peer range, which are the versions that get tested. */
export const threeRange = { oldest: `0.${oldest}.0`, newest: `0.${Number(beyond) - 1}.0` };
