import type { Object3D } from 'three';
import { quote } from '../controller/unknownName.js';
import type { Inspection } from '../playback/inspect.js';
import type { NameMap } from '../playback/clips.js';
import { additive, sameValue, valueAt, type Curve } from './Curve.js';
import { holdsLabels } from './labels.js';
import { remembered, type Repertoire } from './Repertoire.js';
import { findRootBone, type RootBone, type RootMotionOptions } from './rootBone.js';
import { splitRootMotion, type Journey } from './splitRootMotion.js';
import { Targets, type Target } from './Targets.js';

export interface AnimatorOptions {
  /** From the controller's clip names to this character's. */
  readonly clipMap?: NameMap;
  /** From the controller's bone names to this character's. */
  readonly boneMap?: NameMap;
  /** Takes the clips' travel and turn out of the pose. Without it, clips play as authored. */
  readonly rootMotion?: boolean | RootMotionOptions;
}

/** Channels that every layer treats alike, so that a clip has one weight for them all. */
export interface Group {
  readonly channels: number[];
  /** By layer: whether they are inside its mask. */
  readonly inside: readonly boolean[];
  /** By clip: whether it animates them. Exact only for the clips that override other layers. */
  readonly covered: readonly boolean[];
}

/** What one clip does to one channel. */
export interface Lane {
  readonly channel: number;
  readonly curve: Curve;
}

/** A repertoire on one build of body. Clones share it. */
export class Fitting {
  readonly groups: readonly Group[];
  readonly unboundTracks: Inspection['unboundTracks'];
  /** By clip: the travel and turn that were taken out of it. Empty without root motion. */
  readonly journeys: readonly (Journey | null)[] = [];
  /** The group that root motion takes its weights from. */
  readonly rootGroup: Group | null = null;
  private readonly curves: Repertoire['curves'];
  private readonly parts = new Map<number, Lane[]>();

  constructor(
    readonly repertoire: Repertoire,
    /** By channel: the value at binding, or null if it moves nothing. */
    readonly rests: readonly (readonly number[] | null)[],
    /** By channel, then by layer. */
    inside: readonly (readonly boolean[])[],
    /** By channel: the first that names the same property, as `Hips.position` and `.bones[Hips].position` do. */
    firsts: readonly number[],
    rootBone: RootBone | null,
    /** All of the above as one list, for finding a fitting that is the same. */
    readonly signature: readonly unknown[],
  ) {
    this.curves = repertoire.curves.map((curves) => {
      const merged: (Curve | undefined)[] = [];
      curves.forEach((curve, channel) => (merged[firsts[channel]] = curve));
      return merged;
    });
    this.groups = groupChannels(repertoire.tables, this.curves, rests, inside);
    this.unboundTracks = this.curves.flatMap((curves, clip) =>
      repertoire.channels.flatMap(({ name }, i) =>
        curves[i] && !this.binds(curves[i], i)
          ? { clip: repertoire.tables.clipNames[clip], track: name }
          : [],
      ),
    );
    if (!rootBone) return;
    const split = this.curves.map((curves, i) => splitRootMotion(curves, repertoire.durations[i], rootBone));
    this.curves = split.map(({ curves }) => curves);
    this.journeys = split.map(({ journey }) => journey);
    const channel = rootBone.position >= 0 ? rootBone.position : rootBone.rotation;
    this.rootGroup = this.groups.find(({ channels }) => channels.includes(channel)) ?? null;
  }

  /** A clip cut down to those of a group's channels that it takes away from rest. Made when first played. */
  part(group: number, clip: number, isAdditive: boolean): readonly Lane[] {
    const id = (group * this.curves.length + clip) * 2 + (isAdditive ? 1 : 0);
    return this.parts.get(id) ?? this.cutPart(id, group, clip, isAdditive);
  }

  /** Whether any clip takes the channel away from its rest value. */
  moves(channel: number): boolean {
    return this.curves.some((_, clip) => this.curve(clip, channel, false) !== null);
  }

  private cutPart(id: number, group: number, clip: number, isAdditive: boolean): Lane[] {
    const part = this.groups[group].channels.flatMap((channel) => {
      const curve = this.curve(clip, channel, isAdditive);
      return curve ? { channel, curve } : [];
    });
    this.parts.set(id, part);
    return part;
  }

  /** What a clip does to a channel. Null if that is nothing: the rest pose takes whatever weight is left. */
  private curve(clip: number, channel: number, isAdditive: boolean): Curve | null {
    const curve = this.curves[clip][channel];
    if (!curve || !this.binds(curve, channel)) return null;
    if (isAdditive) return curve.isConstant || holdsLabels(curve.type) ? null : additive(curve);
    return curve.isConstant && sameValue(this.rests[channel]!, 0, valueAt(curve, 0), curve.isRotation)
      ? null
      : curve;
  }

  private binds({ size }: Curve, channel: number): boolean {
    return size === this.rests[channel]?.length;
  }
}

const fittings = new WeakMap<Repertoire, Fitting[]>();

export function checkRoot(root: Object3D): void {
  if (root?.isObject3D) return;
  throw new TypeError(`The root must be an Object3D, such as gltf.scene, not ${quote(root)}.`);
}

/** Reads a body as it stands now, which becomes its rest pose. A missing mask bone is an error. */
export function fit(
  root: Object3D,
  repertoire: Repertoire,
  options: AnimatorOptions,
): { fitting: Fitting; targets: (Target | null)[] } {
  const finder = new Targets(root, options.boneMap);
  const masks = repertoire.tables.layers.map(({ mask, name }) => finder.mask(mask, name));
  const found = repertoire.channels.map((channel) => finder.of(channel));
  const outlets = found.map((target, i) => target?.outlet ?? i);
  const firsts = outlets.map((outlet) => outlets.indexOf(outlet));
  const targets = found.map((target, i) => (firsts[i] === i ? target : null));
  const rests = targets.map((target) => target?.rest ?? null);
  const inside = targets.map((target) => masks.map((holds) => target !== null && holds(target.node)));
  const rootBone = options.rootMotion ? findRootBone(finder, targets, repertoire, options.rootMotion) : null;

  const signature: unknown[] = [rootBone && JSON.stringify(rootBone)];
  rests.forEach((rest, i) => signature.push(firsts[i], rest?.length, ...(rest ?? []), ...inside[i]));
  const fitting = remembered(
    fittings,
    repertoire,
    (known) => known.signature.every((value, i) => value === signature[i]),
    () => new Fitting(repertoire, rests, inside, firsts, rootBone, signature),
  );
  return { fitting, targets };
}

function groupChannels(
  tables: Repertoire['tables'],
  curves: Repertoire['curves'],
  rests: readonly unknown[],
  inside: readonly (readonly boolean[])[],
): Group[] {
  const upperLayers = tables.layers.slice(1).filter((layer) => !layer.additive);
  const overriding = [...new Set(upperLayers.flatMap(({ states }) => states.flatMap(({ clips }) => clips)))];
  const groups = new Map<string, Group>();
  rests.forEach((rest, channel) => {
    if (rest === null) return;
    const covered = curves.map((byChannel) => byChannel[channel] !== undefined);
    const key = [...inside[channel], ...overriding.map((clip) => covered[clip])].join();
    if (!groups.has(key)) groups.set(key, { channels: [], inside: inside[channel], covered });
    groups.get(key)!.channels.push(channel);
  });
  return [...groups.values()];
}
