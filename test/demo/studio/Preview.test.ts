import { loadCharacter, prepareCharacter, type Profile } from 'three-animator/character';
import { describe, expect, it } from 'vitest';
import { Preview } from '../../../src/demo/studio/preview/Preview.js';
import { traceSwing } from '../../../src/demo/studio/preview/traceSwing.js';
import { knight } from '../../character/support/Actor.js';
import { figureFile } from '../../character/support/figure.js';

const prepare = (profile: Profile = {}) => prepareCharacter(knight, { height: 'own', profile });
const turnOf = ({ body }: Preview, bone: string) => body.root.getObjectByName(bone)!.quaternion.clone();
const handOf = ({ body }: Preview) => body.hand.getWorldPosition(body.hand.position.clone());

describe("the studio's preview", () => {
  it('holds a scrubbed pose, the last frame included', () => {
    const preview = new Preview(prepare());
    preview.playClip(preview.character.clipMap.Dash);
    preview.scrub(1);
    preview.update(0.3);
    expect(preview.playhead).toMatchObject({ at: expect.closeTo(1, 4) });
    expect(handOf(preview).z).toBeGreaterThan(2.5);
  });

  it('fades each picked clip in over the last', () => {
    const preview = new Preview(prepare());
    preview.update(0.4);
    const before = turnOf(preview, 'RightUpperArm');
    preview.playClip('Cheer');
    preview.update(0);
    expect(turnOf(preview, 'RightUpperArm').angleTo(before)).toBeLessThan(1e-3);
    preview.update(0.4);
    expect(turnOf(preview, 'RightUpperArm').angleTo(before)).toBeGreaterThan(0.5);
  });

  it('swings only the bones under the mask bone', () => {
    const [spine, head, running] = ['Spine', 'Head', 'Spine'].map(
      (maskBone) => new Preview(prepare({ maskBone })),
    );
    running.playClip('Run');
    running.scrub(0.5);
    for (const preview of [spine, head]) preview.scrub(0.5, 'Run');
    const offRun = (preview: Preview, bone: string) => turnOf(preview, bone).angleTo(turnOf(running, bone));
    expect(offRun(spine, 'LeftUpperLeg')).toBeLessThan(1e-3);
    expect(offRun(spine, 'RightUpperArm')).toBeGreaterThan(0.2);
    expect(offRun(head, 'RightUpperArm')).toBeLessThan(1e-3);
  });

  it('moves the hit event with the choice, and keeps its place in the clip', () => {
    const preview = new Preview(prepare({ hit: 0.5 }));
    const hits: number[] = [];
    preview.animator.on('hit', ({ at }) => hits.push(at));
    preview.scrub(0.1, 'Attack');
    preview.setCharacter(prepare({ hit: 0.7 }));
    expect(preview.playhead.at).toBeCloseTo(0.1);
    preview.playing = true;
    preview.update(preview.playhead.seconds);
    expect(hits).toEqual([0.7]);
  });

  it('keeps picked clips for the same model, and forgets them for another', async () => {
    const preview = new Preview(prepare());
    preview.playClip('Wave');
    preview.setCharacter(prepare({ scale: 2 }));
    expect(preview.playhead.clip).toBe('Wave');
    preview.setCharacter(
      prepareCharacter(await loadCharacter(figureFile({ clips: [{ name: 'Idle' }, { name: 'Wave' }] }))),
    );
    expect(preview.playhead.clip).toBe(preview.character.clipMap.Idle);
  });

  it("traces the hand's way through the poses that scrubbing shows", () => {
    const character = prepare({ scale: 1.5, facing: 90 });
    const { path, speeds } = traceSwing(character);
    const preview = new Preview(character);
    preview.scrub(0.5, 'Attack');
    expect(path[30].distanceTo(handOf(preview))).toBeLessThan(1e-6);
    expect(Math.abs(speeds.indexOf(1) / 60 - character.suggestedHit)).toBeLessThan(0.1);
  });
});
