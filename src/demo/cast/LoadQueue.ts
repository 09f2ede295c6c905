import { byId, element } from '../../common/dom/element.js';
import { messageOf } from '../../common/validation/messages.js';
import type { Shell } from '../shell/Shell.js';
import type { CharacterStore } from './CharacterStore.js';
import { loadStore } from './loadStore.js';
import type { LoadRequest } from './LoadRequest.js';

/** Runs the loads, the latest of which wins, and says how each went. */
export class LoadQueue {
  private latest = new AbortController();
  private loading = Promise.resolve();
  private readonly label = element('span');
  private readonly bar = element('progress', { ariaLabel: 'Loading the character' });
  /** The shell's bar is the scene's, and would cover the player in mid-round. */
  private readonly card = element(
    'div',
    { id: 'cast-progress', className: 'panel', hidden: true },
    this.label,
    element('button', { className: 'button small', onclick: () => this.cancel() }, 'Cancel'),
    this.bar,
  );

  constructor(private readonly shell: Shell) {
    byId('stage').append(this.card);
  }

  load({ label, source, profiles }: LoadRequest): void {
    // A profile alone is for whoever is on the way, so it cancels nothing.
    if (source) {
      this.cancel();
      this.label.textContent = `Loading ${label}`;
      this.bar.removeAttribute('value');
      this.card.hidden = false;
    }
    const { signal } = this.latest;
    this.run(source ? null : this.loading, async (store) => {
      const summary: string[] = [];
      const onProgress = (fraction: number) => (this.bar.value = fraction);
      if (source) summary.push(await store.load(source, { signal, onProgress }));
      try {
        for (const file of profiles) summary.push(await store.loadProfile(file, signal));
      } finally {
        if (summary.length > 0 && !signal.aborted) store.announce(summary.join(' '));
      }
    });
  }

  showKnight(): void {
    this.cancel();
    this.run(null, (store) => store.showKnight());
  }

  private cancel(): void {
    this.latest.abort();
    this.latest = new AbortController();
    this.card.hidden = true;
  }

  private run(after: Promise<void> | null, work: (store: CharacterStore) => Promise<void> | void): void {
    const { shell } = this;
    const { signal } = this.latest;
    if (shell.character) shell.notices.clear();
    this.loading = Promise.all([loadStore(shell), after])
      .then(([store]) => (signal.aborted ? undefined : work(store)))
      .catch((error: unknown) => {
        if (!signal.aborted) shell.notices.error(messageOf(error));
      })
      .finally(() => (this.card.hidden ||= !signal.aborted));
    shell.waitFor(this.loading);
  }
}
