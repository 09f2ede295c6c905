import type { AnimationClip } from 'three';
import { stemOf } from '../files/paths.js';

/** What tools call a clip that nobody named. */
const MEANINGLESS =
  /^(mixamo\.com|(armature ?)?action|anim(ation)?|take|scene|clip|default|(base ?)?layer|unreal take|)[ _.]?\d*$/i;

/** Renames clips in place: `Armature|Run.001` is `Run`, and a clip with no real name takes its file's. */
export function normalizeClipNames(clips: readonly AnimationClip[], file: string): void {
  for (const clip of clips) {
    const parts = clip.name.split('|').map((part) => part.trim().replace(/\.\d{3}$/, ''));
    // What comes before the first bar is the armature's name.
    const named = parts.slice(parts.length > 1 ? 1 : 0).filter((part) => !MEANINGLESS.test(part));
    clip.name = named.at(-1) ?? stemOf(file).replace(/^.+@(?=.)/, '');
  }
}
