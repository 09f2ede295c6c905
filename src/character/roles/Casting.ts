import { AnimationClip, MathUtils, Vector3 } from 'three';
import type { Body } from '../body/Body.js';
import { FRAME } from '../base/frameNames.js';
import { curlFingers } from '../motion/curlFingers.js';
import { closeLoop, trimLateStart } from '../motion/loops.js';
import { removeTravel, type Travelling } from '../motion/removeTravel.js';
import { evenTrack, resample, stepsFor } from '../motion/resample.js';
import { retarget } from '../motion/retarget.js';
import { standIn, usualSeconds } from '../motion/standIn.js';
import { fitGait, LEFT_FOOTFALL } from './fitGait.js';
import type { RoleClips } from './matchRoles.js';
import type { Role } from '../base/Role.js';

/** How a role that has no clip of its own is played. */
export interface Borrowing {
  role: Role;
  /** The donor's clip on this skeleton, another of the character's own, or a motion of the whole body. */
  kind: 'retargeted' | 'reused' | 'stand-in';
  /** The clip it was made from; null for a stand-in. */
  from: string | null;
}

export interface Performer {
  body: Body;
  roles: RoleClips;
  /** How tall it is shown. */
  metres: number;
}

export interface Part {
  clip: AnimationClip;
  borrowing?: Borrowing;
  /** Of a walk or run: metres a second before it was retimed. */
  speed?: number | null;
}

/** Roles that look better in the character's own style than in a donor's. */
const VARIANT_OF: Partial<Record<Role, Role>> = {
  attack2: 'attack',
  attack3: 'attack',
  walkStart: 'walk',
  walkStop: 'idle',
  runStart: 'run',
};
const OTHER_GAIT: Partial<Record<Role, Role>> = { walk: 'run', run: 'walk' };
/** Roles played over others, whose stand-ins leave the legs to the layers below. */
const OVERLAYS: Role[] = ['attack', 'attack2', 'attack3', 'flinch', 'charge'];
const LOOPS: Role[] = ['idle', 'walk', 'run', 'fall'];
/** A one-shot is hurried if it takes longer than this many times the usual, since it holds up the player. */
const PATIENCE = { brief: 1.6, leisurely: 2.5 };
/** The roles that move the root, and how many metres if no clip says. */
const TRAVEL: Partial<Record<Role, number>> = { dash: 3, roll: 2.8 };
/** Radians a finger joint: a fist in a fight or a run, an open hand in a wave. */
const FINGER_CURL: Partial<Record<Role, number>> = { idle: 0.7, walk: 0.7, wave: 0.05, fall: 0.2 };

/** Finds or makes a clip for each role. */
export class Casting {
  readonly #self: Performer;
  readonly #donor: Performer | undefined;
  readonly #lender: Casting | undefined;
  readonly #parts = new Map<Role, Part>();

  constructor(self: Performer, donor: Performer | undefined) {
    this.#self = self;
    this.#donor = donor;
    this.#lender = donor && new Casting(donor, undefined);
  }

  part(role: Role): Part {
    const part = this.#parts.get(role) ?? this.#cast(role);
    if (TRAVEL[role] && !this.#parts.has(role)) part.clip = this.#withTravel(role, part.clip);
    this.#parts.set(role, part);
    return part;
  }

  #cast(role: Role): Part {
    const { roles } = this.#self;
    if (roles[role]) return this.#fit(role, inPlace(this.#self, role));
    return this.#variant(role) ?? this.#retargeted(role) ?? this.#otherGait(role) ?? this.#standIn(role);
  }

  #variant(role: Role): Part | undefined {
    const original = VARIANT_OF[role];
    const own = original && this.#self.roles[original];
    if (!own) return undefined;
    const { clip } = this.part(original);
    const borrowing: Borrowing = { role, kind: 'reused', from: own.name };
    return { clip: original === 'attack' ? clip : leadInTo(clip, this.#secondsOf(role)), borrowing };
  }

  #retargeted(role: Role): Part | undefined {
    const { body } = this.#self;
    const lent = this.#donor?.roles[role];
    if (!lent || !body.humanoid || !this.#donor?.body.humanoid) return undefined;
    const clip = retarget(this.#lender!.part(role).clip, this.#donor.body, body);
    clip.tracks.push(...curlFingers(body, FINGER_CURL[role] ?? 1.25));
    return { ...this.#fit(role, { clip }, true), borrowing: { role, kind: 'retargeted', from: lent.name } };
  }

  #otherGait(role: Role): Part | undefined {
    const other = OTHER_GAIT[role];
    const own = other && this.#self.roles[other];
    return (
      own && {
        ...this.#fit(role, inPlace(this.#self, other)),
        borrowing: { role, kind: 'reused', from: own.name },
      }
    );
  }

  #standIn(role: Role): Part {
    const { body, metres, roles } = this.#self;
    const clip = standIn(role, body.size.clone().multiplyScalar(metres), this.#secondsOf(role));
    // The bones hold the first pose of the idle or the run, rather than fall back to their rest pose.
    const under = role === 'dash' && roles.run ? 'run' : 'idle';
    if (roles[under] && !OVERLAYS.includes(role))
      clip.tracks.push(...resample(this.part(under).clip, 0, () => 0).tracks);
    return { clip, borrowing: { role, kind: 'stand-in', from: null } };
  }

  #fit(role: Role, motion: Travelling, isBorrowed = false): Part {
    if (role === 'walk' || role === 'run')
      return fitGait(this.#self.body, this.#self.metres, role, motion, isBorrowed);
    const { clip } = motion;
    if (LOOPS.includes(role)) return { clip: closeLoop(clip) };
    const patience = role === 'wave' || role === 'cheer' ? PATIENCE.leisurely : PATIENCE.brief;
    const longest = Math.max(usualSeconds(role) * patience, this.#secondsOf(role));
    return { clip: clip.duration > longest ? resample(clip, longest) : clip };
  }

  #secondsOf(role: Role): number {
    return (!LOOPS.includes(role) && this.#donor?.roles[role]?.duration) || usualSeconds(role);
  }

  /** Every character dashes as far and as long as the donor, so that one level suits them all. */
  #withTravel(role: Role, clip: AnimationClip): AnimationClip {
    const guide = [this.#donor, this.#self].find(
      (performer) => performer?.roles[role] && inPlace(performer, role).travelAt,
    );
    const travelAt = guide && inPlace(guide, role).travelAt;
    const seconds = guide && guide === this.#donor ? this.#secondsOf(role) : clip.duration;
    const steps = stepsFor(seconds);
    const keys = Array.from({ length: steps + 1 }, (_, step) =>
      travelAt
        ? travelAt(step / steps).multiplyScalar(guide.metres)
        : new Vector3(0, 0, TRAVEL[role]! * MathUtils.smoothstep(step, 0, steps)),
    );
    const dash = resample(clip, seconds);
    dash.tracks.push(evenTrack(`${FRAME.travel}.position`, seconds, steps, (step) => keys[step].toArray()));
    return dash;
  }
}

function inPlace({ body, roles }: Performer, role: Role): Travelling {
  return removeTravel(body, trimLateStart(roles[role]!), LOOPS.includes(role));
}

/** The stretch of a loop that ends as the left foot lands, which is where a start hands over to it. */
function leadInTo(loop: AnimationClip, seconds: number): AnimationClip {
  return resample(loop, seconds, (fraction) =>
    MathUtils.euclideanModulo(LEFT_FOOTFALL + ((fraction - 1) * seconds) / (loop.duration || 1), 1),
  );
}
