import type { KeyframeTrack } from 'three';

/** What has been derived from tracks, so that it is made once however many animators play them. */
export class TrackCache<Value> {
  private readonly byTrack = new WeakMap<KeyframeTrack, Map<string, Value>>();

  /** `key` must spell out all else that the value depends on. */
  get(track: KeyframeTrack, key: string, derive: () => Value): Value {
    let values = this.byTrack.get(track);
    if (!values) this.byTrack.set(track, (values = new Map()));
    if (!values.has(key)) values.set(key, derive());
    return values.get(key)!;
  }
}
