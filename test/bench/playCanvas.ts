import { equal } from 'node:assert';
import { PropertyBinding } from 'three';
import { FRAME, layoutOf, phaseOf, type Contender } from './contenders.js';
import { importPeer } from './peers.js';

const PROPERTIES = { position: 'localPosition', quaternion: 'localRotation', scale: 'localScale' };

/** PlayCanvas's evaluator on the same nodes and keys. */
export async function loadPlayCanvas(): Promise<Contender | null> {
  const pc = await importPeer('playcanvas');
  if (!pc) return null;

  const graphOf = (node) => {
    const copy = new pc.GraphNode(node.name);
    for (const child of node.children) copy.addChild(graphOf(child));
    return copy;
  };
  const pathTo = (node) => (node ? [...pathTo(node.parent), node.name] : []);
  const trackOf = ({ name, duration, tracks }, root) => {
    const times = [...new Set(tracks.map((track) => track.times))];
    const curves = tracks.map((track, i) => {
      const { nodeName, propertyName } = PropertyBinding.parseTrackName(track.name);
      const path = {
        entityPath: pathTo(root.getObjectByName(nodeName)),
        component: 'graph',
        propertyPath: [PROPERTIES[propertyName]],
      };
      return new pc.AnimCurve([path], times.indexOf(track.times), i, pc.INTERPOLATION_LINEAR);
    });
    const inputs = times.map((each) => new pc.AnimData(1, each));
    const outputs = tracks.map((track) => new pc.AnimData(track.getValueSize(), track.values));
    return new pc.AnimTrack(name, duration, inputs, outputs, curves);
  };

  return (subject, which, _, roots) => {
    const layout = layoutOf(subject, which).map(([clip, weight]) => ({
      track: trackOf(clip, roots[0]),
      weight,
    }));
    const targets = new Set(
      layout.flatMap(({ track }) => track.curves.map(({ paths }) => JSON.stringify(paths))),
    );
    const all = roots.map((root, i) => {
      const evaluator = new pc.AnimEvaluator(new pc.DefaultAnimBinder(graphOf(root)));
      layout.forEach(({ track, weight }, order) => {
        const clip = new pc.AnimClip(track, phaseOf(i) * track.duration, 1, true, true);
        evaluator.addClip(Object.assign(clip, { blendWeight: order === 0 ? 1 : weight }));
      });
      // A path that resolved to the wrong node would leave it with less to do.
      equal(Object.keys(evaluator._targets).length, targets.size);
      return evaluator;
    });
    return () => {
      for (let i = 0; i < all.length; i++) all[i].update(FRAME);
    };
  };
}
