import { parseController } from 'three-animator';
import { parseProfile } from 'three-animator/character';
import type { Field } from '../../../common/validation/Field.js';
import { Stored } from '../../shell/Stored.js';
import { storageKeys } from './storageKeys.js';
import {
  CHOICE_NAMES,
  choicesOf,
  type Choices,
  type ClipCut,
  type PlacedHit,
  type StudioController,
  type Tuning,
} from './Tuning.js';

/** The way back from the last change. */
export interface UndoStep {
  /** What changed, to follow "Undo": "the scale". */
  readonly label: string;
  /** Only the parts that the change replaced. */
  readonly tuning: Partial<Tuning>;
  /** The change has been undone, so this step redoes it. */
  readonly isRedo: boolean;
}

/** `Stored` merges what it is given, so the choices that are gone have to be named. */
const NO_CHOICES: Choices = Object.fromEntries(Object.keys(CHOICE_NAMES).map((key) => [key, undefined]));

/**
 * One character's tuning and its Undo, in `localStorage`. Each read goes to the storage, so that all of the
 * browser's tabs share them. The record of choices is itself a profile.
 */
export class SavedTuning {
  private readonly profile: Stored<Choices>;
  private readonly controller: Stored<{ controller: StudioController | null }>;
  private readonly studio: Stored<{ hits: readonly PlacedHit[]; undo: UndoStep | null }>;

  constructor(
    readonly id: string,
    name: string,
    report: (problem: string) => void,
  ) {
    const keys = storageKeys(id);
    const format = (key: string, what: string) => ({ key, label: `${what} for "${name}"`, version: 1 });
    this.profile = new Stored(
      { ...format(keys.profile, 'choices'), fallback: {}, read: readChoices },
      report,
    );
    this.controller = new Stored(
      {
        ...format(keys.controller, 'controller edits'),
        fallback: { controller: null },
        read: (record) => ({ controller: readController(record.get('controller')) }),
      },
      report,
    );
    this.studio = new Stored(
      {
        ...format(keys.studio, 'placed hits'),
        fallback: { hits: [], undo: null },
        read: (record) => ({ hits: readHits(record.get('hits')), undo: readUndo(record.get('undo')) }),
      },
      report,
    );
  }

  get choices(): Choices {
    return latest(this.profile);
  }

  get hits(): readonly PlacedHit[] {
    return latest(this.studio).hits;
  }

  get undo(): UndoStep | null {
    return latest(this.studio).undo;
  }

  read(): Tuning {
    return { choices: this.choices, hits: this.hits, controller: latest(this.controller).controller };
  }

  write({ choices, hits, controller }: Partial<Tuning>): void {
    if (choices) this.profile.save({ ...NO_CHOICES, ...choices });
    if (hits) this.studio.save({ hits });
    if (controller !== undefined) this.controller.save({ controller });
  }

  /** Writes a change, and keeps what it replaces as the one Undo. */
  change(label: string, changes: Partial<Tuning>, isUndo = false): void {
    const replaced = Object.entries(this.read()).filter(([part]) => part in changes);
    this.studio.save({ undo: { label, tuning: Object.fromEntries(replaced), isRedo: isUndo } });
    this.write(changes);
  }
}

function latest<Value extends object>(record: Stored<Value>): Value {
  record.reload();
  return record.value;
}

function readChoices(field: Field): Choices {
  return choicesOf(parseProfile(JSON.stringify(field.value)));
}

function readHits(field: Field): PlacedHit[] {
  return field
    .items()
    .map((hit) => ({ attack: readClipName(hit.get('attack')), at: hit.get('at').number(0, 1) }));
}

function readClipName(field: Field): string | null {
  return field.value === null ? null : field.string();
}

function readController(field: Field): StudioController | null {
  if (field.value === null) return null;
  const [clipMap, notes] = [field.get('clipMap').entries(), field.get('notes').items()];
  const cuts = field.get('cuts').optionalItems().map(readCut);
  return {
    definition: parseController(JSON.stringify(field.get('definition').value)),
    clipMap: Object.fromEntries(clipMap.map(([name, clip]) => [name, readClipName(clip)])),
    ...(cuts.length > 0 && { cuts }),
    notes: notes.map((note) => note.string()),
  };
}

function readCut(field: Field): ClipCut {
  const [name, clip] = ['name', 'clip'].map((key) => field.get(key).string());
  const from = field.get('from').number(0);
  return { name, clip, from, to: field.get('to').number(from) };
}

function readUndo(field: Field): UndoStep | null {
  if (field.value === null) return null;
  const [choices, hits, controller] = ['choices', 'hits', 'controller'].map((part) =>
    field.get('tuning').get(part),
  );
  return {
    label: field.get('label').string(),
    isRedo: field.get('isRedo').boolean(),
    tuning: {
      ...(choices.given && { choices: readChoices(choices) }),
      ...(hits.given && { hits: readHits(hits) }),
      ...(controller.given && { controller: readController(controller) }),
    },
  };
}
