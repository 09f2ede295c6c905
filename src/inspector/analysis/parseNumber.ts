import { mustBe, quote } from '../../common/validation/messages.js';

export interface NumberRange {
  readonly min?: number;
  readonly max?: number;
  readonly whole?: boolean;
}

const NUMBER = /^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/i;
/** A thousand to some readers, and one to others. */
const AMBIGUOUS = /^[+-]?[1-9]\d{0,2},\d{3}$/;

/** Reads a typed number, with a point or a comma for decimals. It throws rather than guess, round or clamp. */
export function parseNumber(name: string, typed: string, range: NumberRange = {}): number {
  const text = typed.normalize('NFKC').trim().replace('−', '-');
  if (AMBIGUOUS.test(text)) {
    throw new Error(
      `${quote(text)} can be read two ways. Type ${text.replace(',', '.')} or ${text.replace(',', '')}.`,
    );
  }
  const value = NUMBER.test(text) ? Number(text.replace(',', '.')) : NaN;
  if (!Number.isFinite(value)) throw new Error(mustBe(name, 'a number', typed));
  checkRange(name, value, range);
  return value;
}

export function checkRange(
  name: string,
  value: number,
  { min = -Infinity, max = Infinity, whole }: NumberRange,
): void {
  if (whole && !Number.isInteger(value)) throw new RangeError(mustBe(name, 'a whole number', value));
  if (value >= min && value <= max) return;
  throw new RangeError(mustBe(name, max < Infinity ? `from ${min} to ${max}` : `${min} or more`, value));
}
