import { BoxGeometry, Frustum, Matrix4, Mesh, NumberKeyframeTrack, PerspectiveCamera, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { Animator, defineController, StateEvent } from 'three-animator';
import { clip, figure, move, nodesOf, pitch, poseOf, turn } from '../support/figure.js';
import { KNIGHT, loadRaw } from '../support/realCharacters.js';

const only = (state) => defineController({ layers: [{ name: 'L', states: { S: state } }] });
const TEN = Math.PI / 18;

describe('a modifier', () => {
  function create() {
    const body = figure();
    return {
      ...body,
      animator: new Animator(
        body.root,
        [clip('C', turn('Arm', [0, 40]), turn('Spine', [5]))],
        only({ clip: 'C' }),
      ),
    };
  }

  it('runs at every pose, is seen by callbacks, and never piles up, tracked or not', () => {
    const { animator, root, Arm, Spine, Leg } = create();
    const seen: number[] = [];
    let total = 0;
    const undo = animator.addModifier(({ bone, seconds }) => {
      for (const name of ['Arm', 'Spine', 'Leg']) bone(name).rotateX(TEN);
      total += seconds;
    });
    animator.addEvent(new StateEvent('L.S', 0.25, () => seen.push(pitch(Arm))));
    for (let i = 0; i < 5; i++) animator.update(0.1);
    animator.playClip(clip('Late', turn('Leg', [0])), { mask: { include: ['Leg'] } });
    expect([seen, [Arm, Spine, Leg].map(pitch), total]).toEqual([[20], [30, 15, 10], expect.closeTo(0.5)]);
    undo();
    animator.update(0);
    expect([Arm, Spine, Leg].map(pitch)).toEqual([20, 5, 0]);
    animator.addModifier(() => Leg.translateX(1));
    animator.update(0);
    animator.dispose();
    expect(poseOf(root)).toEqual(poseOf(figure().root));
  });

  it('that throws stops no other, and the update throws last', () => {
    const { animator, Leg } = create();
    animator.addModifier(({ bone }) => bone('Lge'));
    animator.addModifier(() => Leg.rotateX(TEN));
    expect(() => animator.update(0.5)).toThrow('Unknown bone "Lge". Did you mean "Leg"?');
    expect([animator.time, pitch(Leg)]).toEqual([0.5, 10]);
  });

  it('goes on after bind, on the new body', () => {
    const { animator, Leg } = create();
    animator.addModifier(({ bone }) => bone('Leg').rotateX(TEN));
    animator.update(0.1);
    const other = figure('x');
    animator.bind(other.root, [clip('C', turn('xArm', [0]))], { boneMap: { Leg: 'xLeg' } });
    expect([pitch(Leg), pitch(other.Leg)]).toEqual([0, 10]);
  });
});

it("plays a direct blend's morphs at full strength, though each clip has one track for them all", () => {
  const geometry = new BoxGeometry();
  geometry.morphAttributes.position = [0, 1].map(() => geometry.attributes.position.clone());
  const face = Object.assign(new Mesh(geometry), { name: 'Face' });
  const morphs = (name, values) =>
    clip(name, new NumberKeyframeTrack('Face.morphTargetInfluences', [0], values));
  const blend = {
    children: [
      { clip: 'Smile', weight: 1 },
      { clip: 'Blink', weight: 0.75 },
    ],
  };
  new Animator(face, [morphs('Smile', [1, 0]), morphs('Blink', [0, 1])], only({ blend }));
  expect(face.morphTargetInfluences).toEqual([1, 0.75]);
});

it("keeps every vertex inside its mesh's bounds, and still lets the mesh be culled", async () => {
  const { clips, copy } = await loadRaw(KNIGHT);
  const root = copy();
  const meshes = nodesOf(root).filter((node) => node.isSkinnedMesh);
  root.updateMatrixWorld();
  for (const mesh of meshes) Object.assign(mesh, { frustumCulled: true }).computeBoundingSphere();
  const originals = meshes.map(({ boundingSphere }) => boundingSphere);
  const animator = new Animator(root, clips, only({ clip: 'Idle' }));
  animator.playClip(
    clip(
      'Far',
      move('Root', [
        [0, 0, 0],
        [0, 0, 9],
      ]),
    ),
    { fadeIn: 0 },
  );
  animator.update(1);
  root.updateMatrixWorld();
  const camera = new PerspectiveCamera().translateZ(-60);
  camera.updateMatrixWorld();
  const lookingAway = new Frustum().setFromProjectionMatrix(
    new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse),
  );
  for (const mesh of meshes) {
    const vertices = Array.from({ length: 50 }, (_, i) =>
      mesh.getVertexPosition((i * 7) % mesh.geometry.attributes.position.count, new Vector3()),
    );
    expect([
      vertices.every((vertex) => mesh.boundingSphere.containsPoint(vertex)),
      lookingAway.intersectsObject(mesh),
    ]).toEqual([true, false]);
  }
  animator.dispose();
  expect(meshes.map(({ boundingSphere }) => boundingSphere)).toEqual(originals);
});
