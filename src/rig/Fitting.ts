import type { Object3D } from 'three';
import { mustBe } from '../common/validation/messages.js';
import type { Inspection } from '../playback/inspect.js';
import type { NameMap } from '../playback/clips.js';
import { additive, sameValue, valueAt, type Curve } from './Curve.js';
import { remember } from './remember.js';
import type { Repertoire } from './Repertoire.js';
import { findRootBone, type RootMotionOptions } from './rootBone.js';
import { splitRootMotion, type Journey, type RootBone } from './splitRootMotion.js';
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
  /** Two for each clip, as it overrides and as it adds. Made when first played. */
  readonly parts: Lane[][];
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
  private readonly curves: (Curve | undefined)[][];

  constructor(
    readonly repertoire: Repertoire,
    /** By channel: the value at binding, or null if it moves nothing. */
    readonly rests: readonly (readonly number[] | null)[],
    /** By channel, then by layer. */
    inside: readonly (readonly boolean[])[],
    /** By channel: the first that names the same property, as `Hips.position` and `.bones[Hips].position` do. */
    firsts: readonly number[],
    rootBone: RootBone | null,
  ) {
    this.curves = repertoire.curves.map((curves) => {
      const merged: (Curve | undefined)[] = [];
      curves.forEach((curve, channel) => (merged[firsts[channel]] = curve));
      return merged;
    });
    this.groups = groupChannels(repertoire.tables, this.curves, rests, inside);
    this.unboundTracks = this.curves.flatMap((curves, clip) =>
      repertoire.channels.flatMap(({ name }, i) =>
        curves[i] && curves[i].size !== rests[i]?.length
          ? { clip: repertoire.tables.clipNames[clip], track: name }
          : [],
      ),
    );
    if (!rootBone) return;
    this.journeys = this.curves.map((curves, i) =>
      splitRootMotion(curves, repertoire.durations[i], rootBone),
    );
    const channel = rootBone.position < 0 ? rootBone.rotation : rootBone.position;
    this.rootGroup = this.groups.find(({ channels }) => channels.includes(channel)) ?? null;
  }

  /** A clip cut down to those of a group's channels that it takes away from rest. */
  part(group: Group, clip: number, isAdditive: boolean): readonly Lane[] {
    return (group.parts[clip * 2 + (isAdditive ? 1 : 0)] ??= this.cutPart(group, clip, isAdditive));
  }

  /** Whether any clip takes the channel away from its rest value. */
  moves(channel: number): boolean {
    return this.curves.some((_, clip) => this.curve(clip, channel, false));
  }

  private cutPart(group: Group, clip: number, isAdditive: boolean): Lane[] {
    return group.channels.flatMap((channel) => {
      const curve = this.curve(clip, channel, isAdditive);
      return curve ? { channel, curve } : [];
    });
  }

  /** What a clip does to a channel. Null if that is nothing: the rest pose takes whatever weight is left. */
  private curve(clip: number, channel: number, isAdditive: boolean): Curve | null {
    const curve = this.curves[clip][channel];
    const rest = this.rests[channel];
    if (!curve || curve.size !== rest?.length) return null;
    if (isAdditive) return curve.isConstant || curve.isLabel ? null : additive(curve);
    return curve.isConstant && sameValue(rest, 0, valueAt(curve, 0), curve.isRotation) ? null : curve;
  }
}

export function checkRoot(root: Object3D): void {
  if (root?.isObject3D) return;
  throw new TypeError(mustBe('The root', 'an Object3D, such as gltf.scene', root));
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
  const inside = targets.map((target) => masks.map((holds) => !!target && holds(target.node)));
  const rootBone = options.rootMotion ? findRootBone(finder, targets, repertoire, options.rootMotion) : null;

  const signature = [JSON.stringify(rootBone), ...firsts, ...rests.flat(), ...inside.flat()];
  const fitting = remember(
    repertoire,
    signature,
    () => new Fitting(repertoire, rests, inside, firsts, rootBone),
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
  const overriding = [
    ...new Set(upperLayers.flatMap(({ states }) => [...states.values()].flatMap(({ clips }) => clips))),
  ];
  const groups = new Map<string, Group>();
  rests.forEach((rest, channel) => {
    if (!rest) return;
    const covered = curves.map((byChannel) => !!byChannel[channel]);
    const key = [...inside[channel], ...overriding.map((clip) => covered[clip])].join();
    if (!groups.has(key)) groups.set(key, { channels: [], inside: inside[channel], covered, parts: [] });
    groups.get(key)!.channels.push(channel);
  });
  return [...groups.values()];
}
