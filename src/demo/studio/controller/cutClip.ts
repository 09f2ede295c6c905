import { AnimationClip } from 'three';

/** The part of a clip between two times, in seconds. Unlike `AnimationUtils.subclip`, it keeps tracks with no key there. */
export function cutClip(
  clip: AnimationClip,
  { name, from, to }: { name: string; from: number; to: number },
): AnimationClip {
  const tracks = clip.tracks.map((track) => {
    const times = [from, ...track.times.filter((time) => time > from && time < to), to];
    const interpolant = track.InterpolantFactoryMethodLinear(new Float32Array(track.getValueSize()));
    const cut = track.clone();
    cut.values = Float32Array.from(times.flatMap((time) => [...interpolant.evaluate(time)]));
    cut.times = Float32Array.from(times, (time) => time - from);
    return cut;
  });
  return new AnimationClip(name, to - from, tracks);
}
