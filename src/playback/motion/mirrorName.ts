const OTHER_SIDE: Readonly<Record<string, string>> = {
  left: 'right',
  Left: 'Right',
  LEFT: 'RIGHT',
  l: 'r',
  L: 'R',
  right: 'left',
  Right: 'Left',
  RIGHT: 'LEFT',
  r: 'l',
  R: 'L',
};

/** The word for a side, a letter for it that stands alone, or a capital for it at the end or the start. */
const SIDE =
  /(?<![a-z])(?:left|right)|Left|Right|LEFT|RIGHT|(?<![A-Za-z])[lrLR](?![A-Za-z])|(?<=[a-z\d])[LR]$|^[lrLR](?=[A-Z][a-z])/g;

/** Swaps the sides in a name: "leftFoot" gives "rightFoot", and "hand.L" gives "hand.R". Other names stay. */
export function mirrorName(name: string): string {
  return name.replace(SIDE, (side) => OTHER_SIDE[side]);
}
