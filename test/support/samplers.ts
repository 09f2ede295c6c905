import { Matrix4, Quaternion, Vector3 } from 'three';
import { Animator, defineController } from 'three-animator';
import { Crowd } from 'three-animator/crowd';

/** Each makes an animator, and a way to read a node's place and rotation in the root's space. */
export const SAMPLERS = [
  { name: 'the mixer', create: (...parameters) => onMixer(...(parameters as [any, any, any])) },
  { name: 'a crowd', create: (...parameters) => inCrowd(...(parameters as [any, any, any])) },
];

function onMixer(root, clips, definition, options = {}) {
  return withReaders(new Animator(root, clips, defineController(definition), options), (name) => {
    const node = root.getObjectByName(name);
    node.updateWorldMatrix(true, false);
    return node.matrixWorld;
  });
}

function inCrowd(root, clips, definition, options = {}) {
  const member = new Crowd(root, clips, defineController(definition), options).add();
  return withReaders(member, (name) => member.getBoneMatrix(name));
}

function withReaders(animator: any, matrixOf: (name: string) => Matrix4) {
  const placeOf = (name) => new Vector3().setFromMatrixPosition(matrixOf(name));
  const rotationOf = (name) =>
    new Quaternion().setFromRotationMatrix(new Matrix4().extractRotation(matrixOf(name)));
  return { animator, placeOf, rotationOf };
}
