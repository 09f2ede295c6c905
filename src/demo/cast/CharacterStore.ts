import {
  loadCharacter,
  prepareCharacter,
  type Character,
  type CharacterModel,
  type CharacterSource,
  type LoadOptions,
  type Profile,
} from 'three-animator/character';
import type { DemoCharacter } from '../shell/DemoCharacter.js';
import { messageOf } from '../../common/validation/messages.js';
import { KNIGHT } from '../shell/ownModels.js';
import type { Shell } from '../shell/Shell.js';
import { choiceKey, KNIGHT_KEY } from './choiceKeys.js';
import { describeBorrowing } from './describeBorrowing.js';
import { readProfile } from './readProfile.js';
import { AUTOMATIC, isAutomatic, rememberChoices, type Choices } from './rememberChoices.js';
import { toDemoCharacter } from './toDemoCharacter.js';

const MAX_WARNINGS = 4;

/** Who the page plays as, and the choices made for them. A method that throws has changed nothing. */
export class CharacterStore {
  character: Character;

  static async create(shell: Shell): Promise<CharacterStore> {
    const [knight, plainKnight] = await Promise.all([loadCharacter(KNIGHT.url), shell.knight]);
    return new CharacterStore(shell, { ...knight, name: KNIGHT.name, files: ['knight.glb'] }, plainKnight);
  }

  private constructor(
    private readonly shell: Shell,
    private readonly knight: CharacterModel,
    /** The shell's own, which plays until something about him is changed. */
    private readonly plainKnight: DemoCharacter,
  ) {
    this.character = this.prepare(knight, this.recordOf(knight).value);
    if (!isAutomatic(this.choices)) this.present(this.character);
  }

  get choices(): Choices {
    return this.recordOf(this.character.model).value;
  }

  /** Also true once clips have been added to him. */
  get isKnight(): boolean {
    return this.character.model.id === this.knight.id;
  }

  /** The knight, with no clips added. */
  get isPlainKnight(): boolean {
    return this.character.model === this.knight;
  }

  /** Sentences on the roles that it has no clip for. */
  get borrowing(): string[] {
    return describeBorrowing(this.character.borrowed);
  }

  /** Shows summary of the character, with the gist of its warnings and of what it borrows. */
  announce(summary: string): void {
    const { warnings, borrowed } = this.character;
    const lines = [summary, ...warnings.slice(0, MAX_WARNINGS)];
    if (warnings.length > MAX_WARNINGS) lines.push('The Character menu lists more warnings.');
    lines.push(...describeBorrowing(borrowed.filter(({ kind }) => kind !== 'reused')));
    this.shell.notices.info(lines.join('\n'));
  }

  /** Brings in a new character, or more clips for this one. Gives a sentence on what happened. */
  async load(source: CharacterSource, options: Pick<LoadOptions, 'signal' | 'onProgress'>): Promise<string> {
    const onto = this.character.model;
    const model = await loadCharacter(source, { ...options, onto, renderer: this.shell.renderer });
    options.signal?.throwIfAborted();
    try {
      this.show(model);
    } catch (cause) {
      throw new Error(`"${model.files.at(-1)}" cannot be played. ${messageOf(cause)}`, { cause });
    }
    if (model.scene !== onto.scene) return `Now playing as ${model.name}.${this.adoptProfile(model)}`;
    const added = model.clips.length - onto.clips.length;
    if (added === 0) return `${model.name} already has those clips.`;
    return `Added ${added} ${added === 1 ? 'clip' : 'clips'} to ${model.name}.`;
  }

  /** Replaces all the choices with a file's. Gives a sentence on what happened. */
  async loadProfile(file: File, signal?: AbortSignal): Promise<string> {
    const profile = await readProfile(file);
    signal?.throwIfAborted();
    this.apply(profile);
    const { model } = this.character;
    const doubt = (profile.id ?? model.id) === model.id ? '' : ' It was made for another file.';
    return `Applied "${file.name}" to ${model.name}.${doubt}`;
  }

  showKnight(): void {
    this.show(this.knight);
  }

  /** Changes some choices, and remembers them. `undefined` makes one automatic again. */
  choose(changes: Choices): void {
    const { model } = this.character;
    const record = this.recordOf(model);
    this.present(this.prepare(model, { ...record.value, ...changes }));
    record.save(changes);
  }

  private apply(profile: Profile): void {
    const { version: _version, id: _id, ...choices } = profile;
    this.choose({ ...AUTOMATIC, ...choices });
  }

  /** The profile in a folder or zip comes with every load, so it must not undo later tuning. */
  private adoptProfile({ profile }: CharacterModel): string {
    if (!profile) return '';
    if (!isAutomatic(this.choices))
      return ' It keeps its remembered choices, not the profile that came with it.';
    this.apply(profile);
    return ' Applied the profile that came with it.';
  }

  private show(model: CharacterModel): void {
    this.present(this.prepare(model, this.recordOf(model).value));
  }

  private prepare(model: CharacterModel, choices: Choices): Character {
    if (model.id !== this.knight.id) return prepareCharacter(model, { donor: this.knight, profile: choices });
    // His own swing was made to land at its middle.
    const hit = choices.hit ?? (choices.roles?.attack === undefined ? this.plainKnight.hitAt : undefined);
    return prepareCharacter(model, { height: 'own', profile: { ...choices, hit } });
  }

  private present(character: Character): void {
    const before = this.character;
    // The studio reads it while the shell hands the character over.
    this.character = character;
    try {
      this.shell.setCharacter(this.forScenes(character));
    } catch (error) {
      this.character = before;
      throw error;
    }
    if (before.model.scene !== character.model.scene) before.model.dispose();
  }

  private forScenes(character: Character): DemoCharacter {
    const { profile, hit } = character;
    const isPlain = hit === this.plainKnight.hitAt && isAutomatic({ ...profile, hit: undefined });
    if (this.isPlainKnight && isPlain) return this.plainKnight;
    return toDemoCharacter(character, this.isKnight ? KNIGHT.tip : undefined);
  }

  private recordOf({ id, name }: CharacterModel) {
    const key = id === this.knight.id ? KNIGHT_KEY : choiceKey(id);
    return rememberChoices(key, name, (problem) => this.shell.notices.error(problem));
  }
}
