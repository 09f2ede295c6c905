import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Page } from 'playwright-core';
import sharp from 'sharp';
import { REVISION } from 'three';
import { build, preview, type PreviewServer } from 'vite';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { knightBvh, knightFbx } from '../character/support/exportKnight.js';
import { figure, glb, gltf, withPicture } from '../character/support/figure.js';
import { corpusPath, hasCorpus } from '../support/corpus.js';
import { hasBrowser, usePages } from './support/browser.js';
import { dropFiles } from './support/dropFiles.js';

const GREEN_PIXEL = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVQI12Ng+M8AAAICAQCqKp4nAAAAAElFTkSuQmCC',
  'base64',
);

async function drop(page: Page, path: string): Promise<any> {
  await page.evaluate('window.shown = undefined');
  await dropFiles(page, [path]);
  await page.waitForFunction('window.shown !== undefined');
  return page.evaluate('shown');
}

describe.skipIf(!hasBrowser)('three-animator/character in a page', () => {
  const pages = usePages();
  let folder: string;
  let built: PreviewServer;
  const addresses = {
    'the dev server': () => pages.url('test/browser/characterApp/index.html'),
    'a build under a sub-path': () => built.resolvedUrls!.local[0],
  };

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'characters-'));
    const config = {
      root: fileURLToPath(new URL('characterApp', import.meta.url)),
      configFile: fileURLToPath(new URL('../../vite.config.ts', import.meta.url)),
      logLevel: 'error' as const,
      build: { outDir: join(folder, 'site') },
    };
    await build(config);
    built = await preview({ ...config, base: '/games/mine/', preview: { host: '127.0.0.1', port: 0 } });
  });
  afterAll(async () => {
    await built.close();
    rmSync(folder, { recursive: true });
  });

  function write(path: string, data: Uint8Array) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), data);
    return join(folder, path);
  }

  async function open(address: string) {
    const page = await pages.blank();
    await page.goto(address);
    const requests: string[] = [];
    page.on('request', (request) => requests.push(request.url()));
    return { page, requests };
  }

  it('reads a dropped folder with no request, and leaves nothing on the GPU after 20 swaps', async () => {
    const shape = withPicture(figure(), 'maps/my%20skin.png');
    shape.json.materials[0].pbrMetallicRoughness.metallicFactor = 0;
    write('hero/hero.gltf', gltf(shape, 'hero.bin').data);
    write('hero/hero.bin', shape.bin);
    write('hero/maps/my skin.png', GREEN_PIXEL);
    const { page, requests } = await open(addresses['a build under a sub-path']());
    const first = await drop(page, join(folder, 'hero'));
    expect([first.name, first.warnings]).toEqual(['hero', []]);
    expect(first.colour[1]).toBeGreaterThan(first.colour[0] * 5);
    for (let swap = 0; swap < 19; swap++) await drop(page, join(folder, 'hero'));
    expect((await drop(page, join(folder, 'hero'))).left).toEqual({
      geometries: 0,
      textures: first.left.textures,
    });
    expect(requests).toEqual([]);
  });

  it('warns of a picture that cannot be decoded', async () => {
    const { page } = await open(addresses['a build under a sub-path']());
    const { warnings } = await drop(
      page,
      write('broken.glb', glb(withPicture(figure(), 'data:image/png;base64,AAAA')).data),
    );
    expect(warnings).toEqual([
      '"broken.glb" is shown without the picture "number 1", which could not be decoded.',
    ]);
  });

  it("shows an FBX file's pictures the right way up, and fetches each loader only when it is needed", async () => {
    const png = await sharp(Buffer.from([255, 0, 0, 0, 0, 255]), {
      raw: { width: 1, height: 2, channels: 3 },
    })
      .png()
      .toBuffer();
    // The same red over blue. A TGA file starts at the bottom, with blue first.
    const tga = Buffer.from([0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 2, 0, 24, 0, 255, 0, 0, 0, 0, 255]);
    write('inside/hero.fbx', knightFbx('', { picture: { path: 'skin.png', embedded: png } }).data);
    write(
      'text/hero.fbx',
      knightFbx('', { text: true, zUp: true, picture: { path: 'skin.png', embedded: png } }).data,
    );
    write('beside/hero.fbx', knightFbx('', { picture: { path: 'C:\\art\\skin.tga' } }).data);
    write('beside/maps/Skin.tga', tga);
    write('beside/Wave.bvh', knightBvh('Wave').data);
    const { page, requests } = await open(addresses['a build under a sub-path']());
    for (const name of ['inside', 'text', 'beside']) {
      const { warnings, colour, upperColour } = await drop(page, join(folder, name));
      expect(warnings).toEqual([]);
      expect([upperColour[0] > upperColour[2] * 3, colour[2] > upperColour[2] * 3], name).toEqual([
        true,
        true,
      ]);
      expect(requests.some((url) => url.includes('openBvh'))).toBe(name === 'beside');
    }
  });

  // Before three 0.185, a bundle cannot find the decoders' files.
  const withDecoders = Object.entries(addresses).slice(0, Number(REVISION) < 185 ? 1 : 2);
  it.skipIf(!hasCorpus).each(withDecoders)('decodes Draco, meshopt and KTX2 from %s', async (_, address) => {
    const { page, requests } = await open(address());
    const plain = await drop(page, corpusPath('fox/Fox.glb'));
    expect(requests).toEqual([]);
    for (const file of ['Fox-meshopt.glb', 'Fox-ktx2.glb']) {
      const { colour, left } = await drop(page, corpusPath(`fox/derived/${file}`));
      expect(colour.map((sum, channel) => sum / plain.colour[channel])).toEqual(
        Array(3).fill(expect.closeTo(1, 1)),
      );
      expect(left).toEqual(plain.left);
    }
    const astronaut = await drop(page, corpusPath('quaternius-astronaut'));
    expect(astronaut.colour[0]).toBeGreaterThan(0);
    expect(requests.filter((url) => !url.includes(new URL(address()).origin))).toEqual([]);
  });
});
