import type { PropertyBinding } from 'three';
import type { Curve } from './Curve.js';
import { codeOf, labels } from './labels.js';

/** The members through which a `PropertyBinding` reads and writes. three's types leave them out. */
interface Binding {
  getValue(values: ArrayLike<unknown>, offset: number): void;
  setValue(values: ArrayLike<unknown>, offset: number): void;
}

/** Anything that a track can name, other than a node's position, rotation and scale. */
export class BoundProperty {
  /** As it was at binding, and then as last written. Empty if three could not bind it. */
  readonly value: Float64Array;
  private readonly binding: Binding;
  /** The booleans or strings that `value` holds the codes of. */
  private readonly raw: unknown[] | null;

  constructor(
    binding: PropertyBinding,
    { isLabel, size }: Curve,
    /** A material may be another character's too, so it is written only when this one's value changes. */
    private readonly isShared: boolean,
  ) {
    this.binding = binding as unknown as Binding;
    this.raw = isLabel ? [] : null;
    // A plain array would tell the length too, but once three has seen one here, V8 boxes what it reads.
    const found = new Float64Array(size + 1).fill(NaN);
    this.binding.getValue(this.raw ?? found, 0);
    this.value = this.raw ? Float64Array.from(this.raw, codeOf) : found.filter((each) => !Number.isNaN(each));
  }

  write(wanted: Float64Array): void {
    const { value, raw, binding } = this;
    if (!this.isShared) binding.getValue(raw ?? value, 0);
    let changed = false;
    for (let i = 0; i < value.length; i++) {
      changed ||= raw ? raw[i] !== labels[wanted[i]] : value[i] !== wanted[i];
      value[i] = wanted[i];
      if (raw) raw[i] = labels[wanted[i]];
    }
    if (changed) binding.setValue(raw ?? value, 0);
  }
}
