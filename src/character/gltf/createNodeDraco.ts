import { BufferAttribute, BufferGeometry, type TypedArray } from 'three';
import { decodeText } from '../../common/text/decodeText.js';
import { nodeBuiltin } from '../files/nodeBuiltin.js';

interface Decoder {
  DecodeArrayToMesh(
    bytes: Int8Array,
    length: number,
    mesh: DracoMesh,
  ): { ok(): boolean; error_msg(): string };
  GetAttributeByUniqueId(mesh: DracoMesh, id: number): { num_components(): number };
  GetAttributeDataArrayForAllPoints(
    mesh: DracoMesh,
    attribute: object,
    type: number,
    bytes: number,
    at: number,
  ): void;
  GetTrianglesUInt32Array(mesh: DracoMesh, bytes: number, at: number): void;
}

interface DracoMesh {
  num_points(): number;
  num_faces(): number;
}

interface Draco extends Record<`DT_${string}`, number> {
  Decoder: new () => Decoder;
  Mesh: new () => DracoMesh;
  HEAPU8: Uint8Array<ArrayBuffer>;
  _malloc(bytes: number): number;
  _free(at: number): void;
  destroy(object: object): void;
}

const ARRAYS = { Int8Array, Uint8Array, Int16Array, Uint16Array, Uint32Array, Float32Array };
type ArrayName = keyof typeof ARRAYS;

/** Replaces the two methods of `DRACOLoader` that need a Web Worker, running three's decoder in place. */
export async function createNodeDraco(paths: { js: string; wasm: string }): Promise<object> {
  const draco = await startDraco(paths);
  return {
    preload() {},
    decodeDracoFile(
      buffer: ArrayBuffer,
      onLoad: (geometry: BufferGeometry) => void,
      ids: Record<string, number>,
      types: Record<string, ArrayName>,
    ) {
      onLoad(decode(draco, new Int8Array(buffer), ids, types));
    },
  };
}

async function startDraco(paths: { js: string; wasm: string }): Promise<Draco> {
  const disk = nodeBuiltin('node:fs/promises');
  if (!disk) throw new Error('Draco needs Web Workers or Node');
  const [script, wasmBinary] = await Promise.all(
    [paths.js, paths.wasm].map((path) => disk.readFile(new URL(path))),
  );
  // The decoder is a CommonJS script inside a package of ES modules, so neither import nor require loads it.
  const code = `${decodeText(script)}\nreturn DracoDecoderModule;`;
  const run = nodeBuiltin('node:vm')!.compileFunction(code, ['require', '__dirname']);
  const start = run(nodeBuiltin('node:module')!.createRequire(paths.js), '') as (
    options: object,
  ) => Promise<Draco>;
  return start({ wasmBinary });
}

function decode(
  draco: Draco,
  bytes: Int8Array,
  ids: Record<string, number>,
  types: Record<string, ArrayName>,
): BufferGeometry {
  const decoder = new draco.Decoder();
  const mesh = new draco.Mesh();
  function copyOut(type: ArrayName, length: number, write: (bytes: number, at: number) => void): TypedArray {
    const size = length * ARRAYS[type].BYTES_PER_ELEMENT;
    const at = draco._malloc(size);
    write(size, at);
    const array = new ARRAYS[type](draco.HEAPU8.buffer.slice(at, at + size));
    draco._free(at);
    return array;
  }
  try {
    const status = decoder.DecodeArrayToMesh(bytes, bytes.length, mesh);
    if (!status.ok()) throw new Error(`Draco: ${status.error_msg()}`);
    const geometry = new BufferGeometry();
    for (const [name, type] of Object.entries(types)) {
      const attribute = decoder.GetAttributeByUniqueId(mesh, ids[name]);
      const dracoType = draco[`DT_${type.replace('Array', '').toUpperCase()}`];
      const values = copyOut(type, mesh.num_points() * attribute.num_components(), (size, at) =>
        decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, dracoType, size, at),
      );
      geometry.setAttribute(name, new BufferAttribute(values, attribute.num_components()));
    }
    const index = copyOut('Uint32Array', mesh.num_faces() * 3, (size, at) =>
      decoder.GetTrianglesUInt32Array(mesh, size, at),
    );
    return geometry.setIndex(new BufferAttribute(index, 1));
  } finally {
    draco.destroy(mesh);
    draco.destroy(decoder);
  }
}
