import { Group, type Object3D } from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { FRAME } from '../base/frameNames.js';

export interface Frame {
  root: Group;
  fit: Object3D;
  scene: Object3D;
}

/** A clone of a loaded scene, with its own skeleton, inside the nodes that `FRAME` names. */
export function createFrame(loaded: Object3D): Frame {
  const wrap = (child: Object3D, name: string): Group => Object.assign(new Group(), { name }).add(child);
  const scene = Object.assign(clone(loaded), { name: FRAME.scene });
  const fit = wrap(scene, FRAME.fit);
  return { root: new Group().add(wrap(wrap(fit, FRAME.body), FRAME.travel)), fit, scene };
}
