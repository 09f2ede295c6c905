import { Color, Matrix4, type Quaternion, type Vector3 } from 'three';
import type { Controller, Names } from '../controller/Names.js';
import { BaseAnimator } from '../playback/BaseAnimator.js';
import type { Body, Costume, Mover } from '../playback/Body.js';
import type { Playback } from '../playback/Playback.js';
import { RootMotion } from '../rig/RootMotion.js';
import { moverFor } from '../rig/RootMover.js';
import type { Batch } from './Batch.js';
import { Outfit } from './Outfit.js';

/** A member's row of the bone texture. */
export class Seat implements Body {
  mover: Mover | null = null;
  /** The playback that it last showed. */
  shown: Playback = null!;

  constructor(
    private readonly batch: Batch,
    public index: number,
    public outfit: Outfit,
    readonly vacate: (seat: Seat) => void,
  ) {}

  pose(playback: Playback): void {
    const { batch } = this;
    this.shown = playback;
    this.outfit.poser.write(playback, batch.rows, this.index * batch.rowSize);
    batch.posed = true;
  }
}

const placement = new Matrix4();

/** One character of a `Crowd`. It is an animator in all but its body, and is placed like an `Object3D`. */
export class CrowdMember<N extends Names = any> extends BaseAnimator<N> {
  /** In the space of `crowd.object`. They start as those of the crowd's character. */
  readonly position: Vector3;
  readonly quaternion: Quaternion;
  readonly scale: Vector3;
  /** Multiplies the colour of all its materials. */
  readonly tint = new Color(1, 1, 1);
  /** The travel and turn of the last update; zero unless the `rootMotion` option is on. */
  readonly rootMotion: RootMotion;
  /** @internal */
  readonly seat: Seat;

  /** @internal */
  constructor(seat: Seat) {
    const rootMotion = new RootMotion();
    super(costumeOf(seat, rootMotion));
    const { root } = seat.outfit.character;
    this.position = root.position.clone();
    this.quaternion = root.quaternion.clone();
    this.scale = root.scale.clone();
    this.rootMotion = rootMotion;
    this.seat = seat;
  }

  /** Where a bone or any other node is now, in the space of `crowd.object`. */
  getBoneMatrix(name: string, target = new Matrix4()): Matrix4 {
    this.seat.outfit.readBone(this.seat.shown, name, target);
    return target.premultiply(placement.compose(this.position, this.quaternion, this.scale));
  }

  /** @internal */
  dress(controller: Controller): Costume {
    this.seat.outfit = new Outfit(this.seat.outfit.character, controller);
    return costumeOf(this.seat, this.rootMotion);
  }

  /** @internal */
  protected undress(): void {
    this.seat.vacate(this.seat);
  }
}

function costumeOf(seat: Seat, rootMotion: RootMotion): Costume {
  const { character, controller, fitting } = seat.outfit;
  const { clips, options } = character;
  seat.mover = moverFor(rootMotion, fitting, options);
  const { unboundTracks, repertoire } = fitting;
  return { controller, clips, options, durations: repertoire.durations, unboundTracks, body: seat };
}
