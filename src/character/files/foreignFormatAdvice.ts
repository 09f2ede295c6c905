import { extensionOf } from './paths.js';

const EXPORT = 'choose File > Export > glTF 2.0';

/** Files that a model refers to. */
export const COMPANION_EXTENSIONS = ['bin', 'png', 'jpg', 'jpeg', 'webp', 'ktx2'];

const FORMATS = [
  {
    extensions: ['fbx'],
    start: /^(Kaydara FBX|; FBX)/,
    advice: `is an FBX file. Convert it to glTF: import it into Blender and ${EXPORT}, or run FBX2glTF.`,
  },
  {
    extensions: ['blend', 'blend1'],
    start: /^BLENDER/,
    advice: `is a Blender file. Convert it to glTF: open it in Blender and ${EXPORT}.`,
  },
  {
    extensions: ['obj', 'dae', 'stl', 'ply', 'usd', 'usdz', '3ds', 'bvh', 'pmx'],
    advice: `is in another 3D format. Convert it to glTF: import it into Blender and ${EXPORT}.`,
  },
  { extensions: ['rar', '7z', 'gz', 'tar'], advice: 'is an archive other than zip. Unpack it first.' },
  {
    extensions: COMPANION_EXTENSIONS,
    advice: 'is not a model by itself. Add it together with the .gltf or .glb file that uses it.',
  },
  { extensions: [], start: /^PK/, advice: 'is a zip under another name. Rename it to end in .zip.' },
  {
    extensions: [],
    start: /^version https:\/\/git-lfs/,
    advice: 'is a Git LFS pointer, not the file itself. Fetch it with "git lfs pull".',
  },
];

/** What to do with a file in a format other than glTF, known by its first characters or its name. */
export function foreignFormatAdvice(name: string, start = ''): string | undefined {
  const format =
    FORMATS.find((format) => format.start?.test(start)) ??
    FORMATS.find((format) => format.extensions.some((extension) => extension === extensionOf(name)));
  return format?.advice;
}
