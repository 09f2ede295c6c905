import type { Field } from '../common/validation/Field.js';
import { compileAmount, findParameter } from './compileParameters.js';
import { BLEND_METHODS, type RootMotionDefinition } from './definition.js';
import { MAX_BLEND_POINTS, MAX_NESTING } from './limits.js';
import type { LayerScope } from './Scope.js';
import type { Blend, ClipUse, Leaf, Motion, Parameter } from './tables.js';

const CHILD_KEYS = ['clip', 'blend', 'at', 'weight', 'speed', 'offset', 'sync', 'mirror'];
const ROOT_MOTION_KEYS = ['travel', 'turn', 'rise'] as const;

/** What a state or a blend passes down to all the clips below it. */
interface Inherited extends Pick<Leaf, 'clock' | 'speed' | 'offset' | 'mirrors'> {
  readonly covers: ClipUse['covers'];
  readonly depth: number;
}

/** Compiles a state's `clip` or `blend`. Null if it plays nothing. */
export function compileMotion(state: Field, scope: LayerScope): Motion | null {
  return new MotionCompiler(state, scope).compile();
}

class MotionCompiler {
  private readonly leaves: Leaf[] = [];
  private readonly latched = new Set<Parameter>();
  private readonly rootMotion: RootMotionDefinition;
  private clockCount = 1;

  constructor(
    private readonly state: Field,
    private readonly scope: LayerScope,
  ) {
    this.rootMotion = readRootMotion(state.get('rootMotion'));
  }

  compile(): Motion | null {
    const { state, leaves } = this;
    const mirrors = this.readMirror(state.get('mirror'));
    const { covers } = this.scope.layerUse;
    const root = this.compileNode(state, { clock: 0, speed: 1, offset: 0, mirrors, covers, depth: 0 });
    return root && { root, leaves, clockCount: this.clockCount, latched: [...this.latched] };
  }

  /** `holder` is a state or a blend's child. */
  private compileNode(holder: Field, inherited: Inherited): Leaf | Blend | null {
    const [clip, blend] = [holder.get('clip'), holder.get('blend')];
    if (clip.given && blend.given) {
      holder.fail(`A ${holder === this.state ? 'state' : 'child'} has a "clip" or a "blend", not both.`);
    }
    if (blend.given) return this.compileBlend(blend, inherited);
    if (!clip.given) return null;
    const isRandom = holder === this.state && typeof clip.value === 'object' && clip.value !== null;
    return this.addLeaf(isRandom ? readRandomNames(clip) : [clip.string()], inherited);
  }

  private addLeaf(names: string[], { clock, speed, offset, mirrors, covers }: Inherited): Leaf {
    const { clipUses, layerUse } = this.scope;
    const choices = names.map((name) => {
      const use = { name, ...layerUse, covers, rootMotion: this.rootMotion, mayMirror: mirrors.length > 0 };
      const key = JSON.stringify(use);
      if (!clipUses.has(key)) clipUses.set(key, use);
      return clipUses.get(key)!;
    });
    const leaf: Leaf = { kind: 'leaf', index: this.leaves.length, choices, clock, speed, offset, mirrors };
    this.leaves.push(leaf);
    return leaf;
  }

  private compileBlend(field: Field, inherited: Inherited): Blend {
    if (inherited.depth >= MAX_NESTING) field.fail(`Blends nest past ${MAX_NESTING} levels.`);
    field.only(['by', 'method', 'normalize', 'latch', 'children']);
    const list = field.get('children');
    const children = list.items().map((child) => child.only(CHILD_KEYS));
    const isDirect = !field.get('by').given;
    if (isDirect && children.length === 0) list.fail('Give at least one child.');
    if (!isDirect && (children.length === 0 || children.length > MAX_BLEND_POINTS)) {
      list.fail(`Give from 1 to ${MAX_BLEND_POINTS} children.`);
    }
    const weighing = isDirect ? this.readWeights(field, children) : this.readPoints(field, children);
    const latch = field.get('latch').boolean(false);
    if (latch) this.latch([field.get('by').value, ...children.map((child) => child.get('weight').value)]);
    const covers = isDirect && !weighing.normalize ? 'moved' : inherited.covers;
    const below = { ...inherited, covers, depth: inherited.depth + 1 };
    return {
      kind: 'blend',
      clock: inherited.clock,
      latch,
      ...weighing,
      children: children.map((child) => this.compileNode(child, this.inherit(child, below))),
    };
  }

  private readWeights(blend: Field, children: Field[]): Weighing {
    refuse(blend.get('method'), 'Only a blend by two parameters has a method.');
    const weights = children.map((child) => {
      refuse(child.get('at'), 'This blend has no "by", so its children take a "weight" instead.');
      if (!child.get('weight').given) child.get('weight').expected("a float parameter's name, or a number");
      return compileAmount(child.get('weight'), this.scope.parameters, 0, [0, Infinity]);
    });
    const normalize = blend.get('normalize').boolean(false);
    return { method: 'direct', xParameter: -1, yParameter: -1, x: [], y: [], weights, normalize };
  }

  private readPoints(blend: Field, children: Field[]): Weighing {
    const by = blend.get('by');
    const isLine = typeof by.value === 'string';
    const [xParameter, yParameter = -1] = (isLine ? [by] : by.row(2, "a parameter's name, or two")).map(
      (name) => findParameter(name, this.scope.parameters, ['float', 'int']).index,
    );
    if (isLine) refuse(blend.get('method'), 'Only a blend by two parameters has a method.');
    refuse(blend.get('normalize'), 'Only a blend with no "by" has this. Other weights always sum to 1.');
    const x: number[] = [];
    const y: number[] = [];
    for (const child of children) {
      refuse(child.get('weight'), 'This blend has a "by", so its children take an "at" instead.');
      const at = child.get('at');
      const [childX, childY = 0] = (isLine ? [at] : at.row(2, '[x, y]')).map((each) => each.number());
      if (x.some((other, i) => other === childX && y[i] === childY)) at.fail('Another child has this point.');
      x.push(childX);
      y.push(childY);
    }
    const method = blend.get('method').oneOf('method', BLEND_METHODS, 'triangles');
    return { method, xParameter, yParameter, x, y, weights: [], normalize: false };
  }

  private latch(references: unknown[]): void {
    for (const name of references.flat()) {
      if (typeof name === 'string') this.latched.add(this.scope.parameters.get(name)!);
    }
  }

  private inherit(child: Field, above: Inherited): Inherited {
    return {
      ...above,
      clock: child.get('sync').boolean(true) ? above.clock : this.clockCount++,
      speed: above.speed * child.get('speed').number(-Infinity, Infinity, 1),
      offset: above.offset + child.get('offset').number(0, 1, 0),
      mirrors: [...above.mirrors, ...this.readMirror(child.get('mirror'))],
    };
  }

  private readMirror(field: Field): Leaf['mirrors'] {
    if (typeof field.value === 'string') return [findParameter(field, this.scope.parameters, ['bool'])];
    return field.boolean(false) ? [true] : [];
  }
}

/** The part of a blend that decides its children's weights. */
type Weighing = Omit<Blend, 'kind' | 'clock' | 'latch' | 'children'>;

function refuse(field: Field, reason: string): void {
  if (field.given) field.fail(reason);
}

function readRandomNames(clip: Field): string[] {
  const list = clip.only(['random']).get('random');
  const names = list.items().map((name) => name.string());
  return names.length > 0 ? names : list.fail('Give at least one clip.');
}

function readRootMotion(field: Field): RootMotionDefinition {
  if (!field.given) return {};
  if (field.value === false) return { travel: false, turn: false, rise: false };
  if (typeof field.value !== 'object') field.expected('false, or an object with "travel", "turn" and "rise"');
  field.only(ROOT_MOTION_KEYS);
  const given = ROOT_MOTION_KEYS.filter((key) => field.get(key).given);
  return Object.fromEntries(given.map((key) => [key, field.get(key).boolean()]));
}
