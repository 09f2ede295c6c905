import { NodeIO } from '@gltf-transform/core';
import { knightPath } from '../../../character/support/Actor.js';

/** A file of some of the knight's clips under new names, with no mesh. Unlike a figure's, they pass for real moves. */
export async function knightClips(file: string, names: Record<string, string>) {
  const io = new NodeIO();
  const document = await io.read(knightPath);
  const root = document.getRoot();
  for (const mesh of root.listMeshes()) mesh.dispose();
  for (const clip of root.listAnimations()) {
    if (clip.getName() in names) clip.setName(names[clip.getName()]);
    else clip.dispose();
  }
  return { name: file, data: Buffer.from(await io.writeBinary(document)) };
}
