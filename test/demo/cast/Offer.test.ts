import { describe, expect, it } from 'vitest';
import { offerOfAddress, offerOfFiles } from '../../../src/demo/cast/Offer.js';

const file = (name: string) => new File([], name);

describe('an offer', () => {
  it('sets loose JSON files apart as profiles', () => {
    const [body, profile] = [file('hero.glb'), file('hero.profile.JSON')];
    expect(offerOfFiles([profile, body])).toEqual({ label: 'hero.glb', source: [body], profiles: [profile] });
    expect(offerOfFiles([profile]).source).toBeNull();
  });

  it("does not take a folder's JSON for a profile", () => {
    const licence = Object.assign(file('licence.json'), { webkitRelativePath: 'hero/licence.json' });
    expect(offerOfFiles([licence, file('hero.glb')])).toMatchObject({ label: '2 files', profiles: [] });
  });

  it('leaves an empty selection for the loader to refuse', () => {
    expect(offerOfFiles([]).source).toEqual([]);
  });

  it('names an address by its file', () => {
    expect(offerOfAddress('models/hero.glb?v=1.2').label).toBe('hero.glb');
    expect(offerOfAddress('models/7').label).toBe('the character');
  });
});
