import { BoxGeometry, Mesh, Vector3 } from 'three';
import { expect, it } from 'vitest';
import { markWeaponTip } from '../../../src/demo/cast/weapon/markWeaponTip.js';
import { figure } from '../../support/figure.js';

it("marks the far end of the visible weapon, in a scaled hand's own space", () => {
  const { Hand } = figure();
  const blade = (length) => new Mesh(new BoxGeometry(0, 0, length).translate(0, 0, length / 2));
  Hand.scale.setScalar(0.01);
  expect(markWeaponTip(Hand.add(blade(10)))).toBeNull();
  Hand.add(blade(100), Object.assign(blade(200), { visible: false }));
  expect([...markWeaponTip(Hand)!.getWorldPosition(new Vector3())]).toEqual([0, 4, expect.closeTo(1)]);
});
