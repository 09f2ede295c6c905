import { Box3, BoxGeometry, Mesh, OrthographicCamera, PerspectiveCamera, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { Animator, defineController } from 'three-animator';
import { Crowd } from 'three-animator/crowd';
import { hasCorpus } from '../support/corpus.js';
import { clip, figure, move } from '../support/figure.js';
import { KAYKIT, KNIGHT, loadRaw, QUATERNIUS } from '../support/realCharacters.js';
import { drawnMembers, drawnVertex } from './drawn.js';

const FRAME = 1 / 60;
const controller = defineController({
  layers: [{ name: 'L', states: { Go: { clip: 'Go', events: [{ name: 'half', at: 0.5 }] } } }],
});

/** Unit cubes that slide `travel` along x each second, before a camera at the origin that looks down -z. */
function createCubes(places: number[][], travel = 0.5) {
  const { root, Hips } = figure();
  Hips.add(new Mesh(new BoxGeometry()));
  const slide = move('Hips', [
    [0, 1, 0],
    [travel, 1, 0],
  ]);
  const crowd = new Crowd(root, [clip('Go', slide)], controller);
  crowd.camera = new PerspectiveCamera(90, 1, 0.1, 1000);
  for (const [x, z] of places) crowd.add().position.set(x, -1, z);
  crowd.object.updateMatrixWorld();
  /** The second of the clip that a member's drawn pose shows. */
  const shownTime = (member) => Number(((drawnVertex(crowd, member, 0, 0).x - 0.5) / travel).toFixed(3));
  return { crowd, shownTime };
}

describe('a crowd with a camera', () => {
  it('draws only those in view for it, and everyone for a shadow or another camera', () => {
    const { crowd } = createCubes([
      [0, 20],
      [0, -3],
      [30, -3],
      [3.4, -3],
      [0, -2000],
    ]);
    expect(drawnMembers(crowd, crowd.camera)).toEqual([1, 3]);
    expect(drawnMembers(crowd, new OrthographicCamera())).toEqual([0, 1, 2, 3, 4]);
    crowd.object.rotation.y = Math.PI;
    expect(drawnMembers(crowd, crowd.camera)).toEqual([0]);
    crowd.members[2].scale.setScalar(30);
    expect(drawnMembers(crowd, crowd.camera)).toEqual([0, 2]);
  });

  it('poses nobody out of view unless a shadow can reach in, and catches up in the frame that shows them', () => {
    const { crowd, shownTime } = createCubes([
      [0, -3],
      [7, -3],
      [0, 4],
    ]);
    crowd.update(0.25);
    expect([0, 1, 2].map(shownTime)).toEqual([0.25, 0.25, 0]);
    crowd.camera!.rotation.y = Math.PI;
    expect(shownTime(2)).toBe(0.25);
  });

  it('draws one whose clip carries it into view', () => {
    const { crowd } = createCubes([[-20, -3]], 20);
    crowd.update(0.99);
    expect(drawnMembers(crowd, crowd.camera)).toEqual([0]);
  });

  it.each([
    [4, 1],
    [8, 2],
    [14, 3],
    [200, 4],
  ])('poses those %d away once in %d frames, an even share in each', (distance, frames) => {
    const { crowd, shownTime } = createCubes(Array.from({ length: 120 }, () => [0, -distance]));
    for (let frame = 1; frame <= 12; frame++) {
      crowd.update(FRAME);
      crowd.object.updateMatrixWorld();
      expect(Math.abs(crowd.counts.posed - 120 / frames)).toBeLessThanOrEqual(2);
    }
    const lags = crowd.members.map((_, i) => Math.round(12 - shownTime(i) / FRAME));
    expect(Math.max(...lags)).toBe(frames - 1);
  });

  it('shows a jump at once, however far away, and poses all in view when told to', () => {
    const { crowd, shownTime } = createCubes([
      [0, -200],
      [0, -200],
    ]);
    crowd.members[0].play('L.Go', 0.75);
    expect(shownTime(0)).toBe(0.75);
    crowd.fullRateSize = 0;
    crowd.update(0.001);
    expect([0, 1].map(shownTime)).toEqual([0.751, 0.001]);
  });

  it.each([{ camera: {} }, { shadowLength: -1 }, { fullRateSize: NaN }])('refuses %o by name', (setting) => {
    const crowd = Object.assign(createCubes([]).crowd, setting);
    expect(() => crowd.update(0)).toThrow(Object.keys(setting)[0]);
  });

  it("fires everyone's events at their instants, with that instant's bones", () => {
    const { crowd } = createCubes([
      [0, -3],
      [0, -200],
      [0, 50],
    ]);
    const heard: number[][] = [];
    for (const member of crowd.members) {
      member.on('half', ({ time }) => heard.push([time, member.getBoneMatrix('Hips').elements[12]]));
    }
    for (let frame = 0; frame < 20; frame++) {
      crowd.update(0.037);
      crowd.object.updateMatrixWorld();
    }
    expect(heard).toEqual(Array(3).fill([expect.closeTo(0.5, 9), expect.closeTo(0.25, 6)]));
  });
});

it.each([KNIGHT, ...(hasCorpus ? [KAYKIT, QUATERNIUS] : [])])('bounds every pose of %s', async (path) => {
  const { clips, copy } = await loadRaw(path);
  const root = copy();
  for (const each of clips.filter((_, i) => i % 4 === 0)) {
    const playing = defineController({ layers: [{ name: 'L', states: { Go: { clip: each.name } } }] });
    const crowd = new Crowd(copy(), [each], playing);
    crowd.add();
    const bounds = new Box3().setFromObject(crowd.object);
    const animator = new Animator(root, [each], playing);
    for (let step = 0; step < 3; step++) {
      animator.update(each.duration * 0.3);
      root.updateMatrixWorld();
      const posed = new Box3().setFromObject(root, true);
      expect(bounds.containsBox(posed), each.name).toBe(true);
      expect(bounds.getSize(new Vector3()).y).toBeLessThan(posed.getSize(new Vector3()).length() * 8);
    }
    animator.dispose();
  }
});
