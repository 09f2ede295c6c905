import type { Field } from '../../common/validation/Field.js';

/** Version 1 held rows of unnamed values. This names them, and leaves the checking of each to the reader. */
export function upgradeVersion1(root: Field): unknown {
  const [time, timeRemainder, timeScale, inputChanged] = valuesOf(root.get('time'), 4);
  const parameters = root.get('parameters').items().map(upgradeParameter);
  return {
    time,
    timeRemainder,
    timeScale,
    inputChanged,
    parameters,
    layers: root.get('layers').items().map(upgradeLayer),
  };
}

function upgradeParameter(row: Field): unknown {
  const [name, value, expiresIn] = valuesOf(row, 3);
  return { name, value, expiresIn: expiresIn ?? undefined };
}

function upgradeLayer(row: Field): unknown {
  const [name, started, passing, weight] = valuesOf(row, 7);
  const [fade, openWindows, playheads] = row.row(7).slice(4);
  return {
    name,
    started,
    passing,
    weight,
    fade: fade.value === null ? undefined : upgradeFade(fade),
    openWindows: openWindows.items().map(upgradeWindow),
    playheads: playheads.items().map(upgradePlayhead),
  };
}

function upgradeFade(row: Field): unknown {
  const [from, cycleSeconds, duration, elapsed, interruptible, index] = valuesOf(row, 6);
  return {
    from,
    // A state whose speed was all but 0 had a cycle of Infinity, which JSON writes as null.
    cycleSeconds: cycleSeconds === null || cycleSeconds === Infinity ? 0 : cycleSeconds,
    interruptible,
    index,
    ramp: { from: 0, to: 1, duration, elapsed, ease: 'linear' },
  };
}

function upgradeWindow(row: Field): unknown {
  const [name, index] = valuesOf(row, 2);
  return { name, index };
}

function upgradePlayhead(row: Field): unknown {
  const [
    state,
    phase,
    loopCount,
    phaseShift,
    maxPhase,
    lastFiredPhase,
    startWeight,
    backwards,
    fresh,
    eventMode,
  ] = valuesOf(row, 10);
  const clock = {
    phase,
    loopCount,
    cycle: loopCount,
    phaseShift,
    maxPhase,
    lastFiredPhase,
    backwards,
    fresh,
    eventMode,
  };
  return { state, startWeight, clocks: [clock] };
}

function valuesOf(row: Field, length: number): unknown[] {
  return row.row(length).map(({ value }) => value);
}
