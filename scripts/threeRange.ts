import { manifest } from './manifest.js';

const versionIn = (range: string): string => range.replace(/^\D+/, '');

/** The releases of three that get tested: the oldest that the peer range allows, and the one that we develop on. */
export const threeRange = {
  oldest: versionIn(manifest.peerDependencies.three),
  newest: versionIn(manifest.devDependencies.three),
};
