/** Levels of groups, of blends, or of an event's `data`. */
export const MAX_NESTING = 16;
export const MAX_TAGS = 64;
/** In a line or a plane, whose cost grows with the square of this. A direct blend has no limit. */
export const MAX_BLEND_POINTS = 64;
/** On one clip. */
export const MAX_MARKERS = 64;
