import { gzipSync } from 'node:zlib';
import type { Plugin } from 'vite';

/**
 * Puts a gzipped copy beside each model in the built site, which the page then downloads instead. Static hosts often
 * send .glb files uncompressed, and the two that the title needs shrink to two fifths. The copy does not end in .gz,
 * since some hosts would have the browser unpack such a file first.
 */
export function packModels(): Plugin {
  return {
    name: 'pack-models',
    apply: 'build',
    config: () => ({ define: { 'import.meta.env.PACKED_MODELS': true } }),
    generateBundle(_options, bundle) {
      for (const file of Object.values(bundle)) {
        if (file.type !== 'asset' || !file.fileName.endsWith('.glb')) continue;
        this.emitFile({
          type: 'asset',
          fileName: `${file.fileName}.packed`,
          source: gzipSync(file.source, { level: 9 }),
        });
      }
    },
  };
}
