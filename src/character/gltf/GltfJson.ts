type Extensions = Record<string, Record<string, unknown> | undefined>;

export interface GltfNode {
  name?: string;
  children?: number[];
  mesh?: number;
  skin?: number;
  camera?: number;
  matrix?: number[];
  translation?: number[];
  rotation?: number[];
  scale?: number[];
  extras?: Record<string, unknown>;
  extensions?: Extensions;
}

/** The parts of a glTF document that are looked at before three's loader reads it. */
export interface GltfJson {
  asset?: { version?: unknown };
  extensionsUsed?: string[];
  extensionsRequired?: string[];
  extensions?: Extensions;
  scene?: number;
  scenes?: { nodes?: number[] }[];
  nodes?: GltfNode[];
  skins?: { joints: number[] }[];
  meshes?: { name?: string; primitives: { attributes: Record<string, number> }[] }[];
  materials?: { pbrMetallicRoughness?: object; emissiveTexture?: object; extensions?: Extensions }[];
  animations?: { name?: string }[];
  accessors?: { bufferView?: number; count: number; type: string; componentType: number }[];
  bufferViews?: { extensions?: Extensions }[];
  buffers?: { uri?: string; byteLength: number; extensions?: Extensions }[];
  images?: { name?: string; uri?: string; bufferView?: number; mimeType?: string }[];
}
