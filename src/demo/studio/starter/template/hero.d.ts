import type { Object3D } from 'three';
import type { Animator } from 'three-animator';

/** The studio writes this module for each character. These types let main.ts be checked without one. */
export function createHero(): Promise<{ root: Object3D; animator: Animator }>;
