export interface Bone {
  readonly name: string;
  /** How many listed bones lie above it. */
  readonly depth: number;
}

export interface MaskLists {
  readonly include?: readonly string[];
  readonly exclude?: readonly string[];
}

/** For each bone of a list in tree order, whether the mask covers it. The name nearest above a bone decides. */
export function coveredBones(bones: readonly Bone[], { include, exclude }: MaskLists): boolean[] {
  const byDepth: boolean[] = [];
  return bones.map(({ name, depth }) => {
    const inherited = byDepth[depth - 1] ?? include === undefined;
    return (byDepth[depth] = !exclude?.includes(name) && (include?.includes(name) || inherited));
  });
}

/** The lists after one bone, with all below it, is put in or taken out. Other names stay as they were written. */
export function toggleBone(bones: readonly Bone[], mask: MaskLists, index: number): MaskLists {
  const { name, depth } = bones[index];
  const end = bones.findIndex((bone, i) => i > index && bone.depth <= depth);
  const subtree = bones.slice(index, end < 0 ? undefined : end).map((bone) => bone.name);
  const outside = (list: readonly string[]): string[] => list.filter((each) => !subtree.includes(each));
  const wanted = !coveredBones(bones, mask)[index];
  let [include, exclude] = [mask.include && outside(mask.include), outside(mask.exclude ?? [])];
  if (coveredBones(bones, { include, exclude })[index] !== wanted) {
    if (!wanted) exclude = [...exclude, name];
    else if (include) include = [...include, name];
    else return withFirstInclude(bones, name, exclude);
  }
  return listsOf(include, exclude);
}

/** An `include` stops the whole body being the default, so the covered top bones are named in place of the others. */
function withFirstInclude(bones: readonly Bone[], name: string, exclude: readonly string[]): MaskLists {
  const tops = bones.filter(({ depth }) => depth === 0).map((bone) => bone.name);
  const include = [...tops.filter((top) => !exclude.includes(top)), name];
  return listsOf(
    include,
    exclude.filter((each) => !tops.includes(each)),
  );
}

function listsOf(include: MaskLists['include'], exclude: readonly string[]): MaskLists {
  return { include, exclude: exclude.length > 0 ? exclude : undefined };
}
