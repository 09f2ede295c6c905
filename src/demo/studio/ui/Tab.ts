import type { CharacterStore } from '../../cast/CharacterStore.js';
import type { Choices } from '../../cast/rememberChoices.js';
import type { Shell } from '../../shell/Shell.js';
import type { Preview } from '../preview/Preview.js';
import type { StudioView } from '../view/StudioView.js';

/** What a tab works with. */
export interface TabContext {
  readonly shell: Shell;
  readonly store: CharacterStore;
  readonly preview: Preview;
  readonly view: StudioView;
  /** Changes the character's choices, then refreshes the open tab. A refusal is shown, not thrown. */
  choose(this: void, changes: Choices): void;
}

/** A tab's content. It is made on opening, and again if the character changes from elsewhere. */
export interface Tab {
  readonly content: readonly Node[];
  /** Shows the character's choices. Runs on opening, and after each of the tab's own changes. */
  refresh?(): void;
  /** Runs each frame. */
  draw?(): void;
  close?(): void;
}
