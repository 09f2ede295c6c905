/** Pale steel takes a tint well; blue, red and gold read from far off, on grass or sand. */
export const STEEL = 0xe6eefa;
export const IRON = 0x8c9fc6;
export const MAIL = 0x4a5474;
export const SHADOW = 0x171a30;
export const BLUE = 0x2f6fe4;
export const RED = 0xf0413a;
export const WINE = 0xb02438;
export const CORAL = 0xff7a52;
export const GOLD = 0xffc23c;
export const LEATHER = 0x8a4f2c;
