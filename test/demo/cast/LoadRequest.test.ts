import { describe, expect, it } from 'vitest';
import { requestForAddress, requestForFiles } from '../../../src/demo/cast/loading/LoadRequest.js';

const file = (name: string) => new File([], name);

describe('a load request', () => {
  it('sets loose JSON files apart as profiles', () => {
    const [body, profile] = [file('hero.glb'), file('hero.profile.JSON')];
    expect(requestForFiles([profile, body])).toEqual({
      label: 'hero.glb',
      source: [body],
      jsonFiles: [profile],
    });
    expect(requestForFiles([profile]).source).toBeNull();
  });

  it("does not take a folder's JSON for a profile", () => {
    const licence = Object.assign(file('licence.json'), { webkitRelativePath: 'hero/licence.json' });
    expect(requestForFiles([licence, file('hero.glb')])).toMatchObject({ label: '2 files', jsonFiles: [] });
  });

  it('leaves an empty selection for the loader to refuse', () => {
    expect(requestForFiles([]).source).toEqual([]);
  });

  it('names an address by its file', () => {
    expect(requestForAddress('models/hero.glb?v=1.2').label).toBe('hero.glb');
    expect(requestForAddress('models/7').label).toBe('the character');
  });
});
