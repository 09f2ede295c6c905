import { button, byId, element } from '../../../common/dom/element.js';
import { messageOf } from '../../../common/validation/messages.js';
import type { Shell } from '../../shell/Shell.js';
import type { CharacterStore } from '../CharacterStore.js';
import type { LoadRequest, Question } from '../loading/LoadRequest.js';
import { loadStore } from '../loadStore.js';
import { askQuestion } from './askQuestion.js';

let queue: LoadQueue | null = null;

/** The page's one queue. */
export function loadQueueOf(shell: Shell): LoadQueue {
  return (queue ??= new LoadQueue(shell));
}

/** Runs the loads, of which the latest wins, and shows their progress, questions and errors. */
export class LoadQueue {
  private latest = new AbortController();
  private loading = Promise.resolve();
  /** Ends the wait of `demo.ready` for the present load. */
  private stopWaiting = () => {};
  private readonly label = element('span');
  private readonly bar = element('progress', { ariaLabel: 'Loading the character' });
  /** The shell's bar is the scene's, and would cover the player in mid-round. */
  private readonly card = element(
    'div',
    { id: 'cast-progress', className: 'panel', hidden: true },
    this.label,
    button({ className: 'button small' }, () => this.cancel(), 'Cancel'),
    this.bar,
  );

  constructor(private readonly shell: Shell) {
    byId('stage').append(this.card);
  }

  load(request: LoadRequest): void {
    // A profile alone is for whichever character is on its way, so it waits and cancels nothing.
    if (request.source) {
      this.cancel();
      this.label.textContent = `Loading ${request.label}`;
      this.bar.removeAttribute('value');
      this.card.hidden = false;
    }
    const { signal } = this.latest;
    const onProgress = (fraction: number) => void (this.bar.value = fraction);
    const ask = (question: Question) => this.ask(question, signal);
    this.run(request.source ? null : this.loading, async (store) => {
      const { runRequest } = await import('../loading/runRequest.js');
      await runRequest(this.shell, store, request, { signal, onProgress, ask });
    });
  }

  /** Cancels any load, and then changes the store. */
  interrupt(change: (store: CharacterStore) => void): void {
    this.cancel();
    this.run(null, change);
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
    this.makePageWait();
  }

  /** While a question is open the page counts as ready, since it is the person who is awaited. */
  private async ask(question: Question, signal: AbortSignal): Promise<number> {
    signal.throwIfAborted();
    this.stopWaiting();
    const answer = await askQuestion(question, signal);
    if (answer === null && !signal.aborted) this.cancel();
    signal.throwIfAborted();
    this.makePageWait();
    return answer!;
  }

  private makePageWait(): void {
    // Each load's promise covers the ones that it waits for, and the others have been cancelled.
    const stopEarlier = this.stopWaiting;
    const stopped = new Promise<void>((resolve) => (this.stopWaiting = resolve));
    this.shell.waitFor(Promise.race([this.loading, stopped]));
    stopEarlier();
  }
}
