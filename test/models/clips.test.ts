import { MathUtils, Quaternion, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { CLIPS, type ClipName } from '../../models/source/clips/index.js';
import { knight } from '../../models/source/knight/knight.js';
import { robot } from '../../models/source/robot/robot.js';
import { Puppet } from './Puppet.js';

const NAMES = Object.keys(CLIPS) as ClipName[];
const ATTACKS = ['Attack', 'Attack2', 'Attack3'] as const;
const steps = (from: number, to: number, count = 100) =>
  Array.from({ length: count + 1 }, (_, index) => from + ((to - from) * index) / count);
const spread = (values: number[]) => Math.max(...values) - Math.min(...values);
const bearing = ({ x, z }: Vector3) => MathUtils.radToDeg(Math.atan2(x, z));

describe.each([knight, robot])('the $name', async (character) => {
  const puppet = await Puppet.load(character);
  const joints = (name: ClipName, at: number) => {
    puppet.pose(name, at);
    return character.skeleton.bones.map((bone) => puppet.at(bone));
  };
  const gap = (a: Vector3[], b: Vector3[]) =>
    Math.max(...a.map((point, index) => point.distanceTo(b[index])));

  it.each(['Idle', 'Walk', 'Run', 'Cheer', 'Fall'] as const)('loops %s with no jump and no kink', (name) => {
    for (const track of puppet.clip(name).tracks) {
      const size = track.getValueSize();
      track.values.slice(-size).forEach((value, k) => expect(value).toBeCloseTo(track.values[k], 5));
    }
    const frames = steps(0, 1, CLIPS[name].frames).map((at) => joints(name, at));
    const kink = (before: Vector3[], at: Vector3[], after: Vector3[]) =>
      gap(
        at,
        before.map((point, index) => point.clone().lerp(after[index], 0.5)),
      );
    const inside = frames.slice(1, -1).map((at, index) => kink(frames[index], at, frames[index + 2]));
    expect(kink(frames.at(-2)!, frames[0], frames[1])).toBeLessThan(Math.max(...inside) * 1.25);
  });

  describe.each([
    { name: 'Walk', speed: 1, flat: 0.11, down: 0.56 },
    { name: 'Run', speed: 3, flat: 0.05, down: 0.25 },
  ] as const)('in $name at $speed m/s', ({ name, speed, flat, down }) => {
    const onGround = (at: number, read: () => Vector3) => {
      puppet.pose(name, at % 1);
      return read().add(new Vector3(0, 0, at * puppet.clip(name).duration * speed));
    };

    it.each([
      ['Left', 0.25],
      ['Right', 0.75],
    ] as const)('lands the %s heel at %d, and slides that foot under 4 mm', (side, lands) => {
      const heel = () => puppet.at(`${side}Foot`, 0, -0.12, -0.08);
      const heels = steps(lands, lands + flat).map((at) => onGround(at, heel));
      const balls = steps(lands + flat, lands + down).map((at) =>
        onGround(at, () => puppet.at(`${side}Toes`)),
      );
      for (const path of [heels, balls]) {
        for (const axis of ['x', 'y', 'z'] as const) {
          expect(spread(path.map((point) => point[axis]))).toBeLessThan(0.004);
        }
      }
      expect(heels[0].y).toBeCloseTo(0, 2);
      expect(onGround(lands - 0.1, heel).y).toBeGreaterThan(0.02);
    });

    it('bobs the hips and swings each arm against its leg', () => {
      expect(spread(steps(0, 1).map((at) => puppet.pose(name, at).at('Hips').y))).toBeGreaterThan(0.03);
      expect(puppet.pose(name, 0.25).at('RightHand').z).toBeGreaterThan(puppet.at('LeftHand').z + 0.2);
      expect(puppet.pose(name, 0.75).at('LeftHand').z).toBeGreaterThan(puppet.at('RightHand').z + 0.2);
    });
  });

  it.each(ATTACKS)('has the weapon in front, at full speed, halfway through %s', (name) => {
    const tip = (at: number) => puppet.pose(name, at).at('SwordTip');
    const speed = (at: number) => tip(at + 0.01).distanceTo(tip(at - 0.01));
    const fastest = steps(0.01, 0.99).reduce((best, at) => (speed(at) > speed(best) ? at : best));
    expect(Math.abs(fastest - 0.5)).toBeLessThan(0.05);
    expect(tip(0.35).z).toBeLessThan(0);
    expect(tip(0.5).z).toBeGreaterThan(1.3);
    expect(Math.abs(bearing(tip(0.5)))).toBeLessThan(8);
  });

  it.each(ATTACKS)('keeps it in front when only the upper body plays %s', (name) => {
    puppet.pose(name, 0.5).bone('Hips').quaternion.copy(new Quaternion());
    expect(Math.abs(bearing(puppet.at('SwordTip')))).toBeLessThan(8);
  });

  it.each([
    ['Attack', 0.74, 'Attack2', 0],
    ['Attack2', 0.74, 'Attack3', 0],
    ['Attack3', 1, 'Idle', 0],
    ['WalkStart', 1, 'Walk', 0.25],
    ['RunStart', 1, 'Run', 0.25],
    ['Turn', 1, 'Run', 0.25],
    ['Brake', 1, 'Idle', 0],
    ['Charge', 1, 'Spin', 0],
    ['KnockBack', 1, 'Idle', 0],
  ] as const)('leads from %s at %d into %s at %d', (from, fromAt, to, toAt) => {
    expect(gap(joints(from, fromAt), joints(to, toAt))).toBeLessThan(0.02);
  });

  it('moves the root only in Dash, by 3.2 m, and in Roll, by 2.8 m', () => {
    const travels = NAMES.filter((name) => puppet.pose(name, 1).at('Root').length() > 0);
    expect(travels).toEqual(['Dash', 'Roll']);
    expect(puppet.pose('Roll', 1).at('Root').z).toBeCloseTo(2.8, 5);
    expect(puppet.pose('Dash', 1).at('Root').z).toBeCloseTo(3.2, 5);
  });

  it('flinches from the waist up only, and comes back to its first frame', () => {
    const lower = ['Hips', 'LeftFoot', 'RightFoot'] as const;
    const still = lower.map((bone) => puppet.pose('Flinch', 0).at(bone));
    expect(lower.map((bone) => puppet.pose('Flinch', 0.25).at(bone))).toEqual(still);
    expect(gap(joints('Flinch', 0), joints('Flinch', 0.25))).toBeGreaterThan(0.2);
    expect(gap(joints('Flinch', 0), joints('Flinch', 1))).toBeLessThan(1e-4);
  });

  it.each(NAMES)('keeps toes and weapon out of the ground, and the wrist human, in %s', (name) => {
    for (const at of steps(0, 1, 50)) {
      puppet.pose(name, at);
      expect(Math.min(puppet.at('LeftToes').y, puppet.at('RightToes').y)).toBeGreaterThan(0.02);
      expect(puppet.at('SwordTip').y).toBeGreaterThan(-0.03);
      expect(puppet.bend('RightHand')).toBeLessThan(85);
    }
  });
});
