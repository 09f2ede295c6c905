import { byId, element } from '../../common/dom/element.js';
import { messageOf } from '../../common/validation/messages.js';
import type { Shell } from '../shell/Shell.js';
import type { Cast } from './Cast.js';
import { loadCast } from './loadCast.js';
import type { Offer } from './Offer.js';

/** Runs the loads, the latest of which wins, and says how each went. */
export class Arrivals {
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

  bring({ label, source, profiles }: Offer): void {
    // A profile alone is for whoever is on the way, so it cancels nothing.
    if (source) {
      this.cancel();
      this.label.textContent = `Loading ${label}`;
      this.bar.removeAttribute('value');
      this.card.hidden = false;
    }
    const { signal } = this.latest;
    this.run(source ? null : this.loading, async (cast) => {
      const news: string[] = [];
      const onProgress = (fraction: number) => (this.bar.value = fraction);
      if (source) news.push(await cast.load(source, { signal, onProgress }));
      try {
        for (const file of profiles) news.push(await cast.loadProfile(file, signal));
      } finally {
        if (news.length > 0 && !signal.aborted) cast.announce(news.join(' '));
      }
    });
  }

  recallKnight(): void {
    this.cancel();
    this.run(null, (cast) => cast.recallKnight());
  }

  private cancel(): void {
    this.latest.abort();
    this.latest = new AbortController();
    this.card.hidden = true;
  }

  private run(after: Promise<void> | null, work: (cast: Cast) => Promise<void> | void): void {
    const { shell } = this;
    const { signal } = this.latest;
    if (shell.character) shell.notices.clear();
    this.loading = Promise.all([loadCast(shell), after])
      .then(([cast]) => (signal.aborted ? undefined : work(cast)))
      .catch((error: unknown) => {
        if (!signal.aborted) shell.notices.error(messageOf(error));
      })
      .finally(() => (this.card.hidden ||= !signal.aborted));
    shell.waitFor(this.loading);
  }
}
