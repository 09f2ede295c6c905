import type { BaseAnimator, Names } from '../index.js';
import { Session } from './session/Session.js';
import { element } from '../common/dom/element.js';
import { STYLES } from './styles/index.js';
import { View } from './View.js';

export interface InspectorOptions {
  /** The box to fill. Without one, the inspector docks to the window's right edge, or its bottom if upright. */
  readonly container?: HTMLElement;
  /** Default: true. */
  readonly open?: boolean;
  /** Plays one frame for the Step button, with the animator unpaused. Default: `animator.update(seconds)`. */
  readonly onStep?: (seconds: number) => void;
  /** The inspector has set `animator.paused`. Hold the rest of the simulation while it is true. */
  readonly onPause?: (paused: boolean) => void;
  /** The inspector may have changed the pose. For apps that draw only on demand. */
  readonly onChange?: () => void;
}

/** Pausing, weights and a new controller are in no message, so an open inspector also looks this often. */
const POLL_MILLISECONDS = 250;

/**
 * Shows what an animator does and why, rewinds it, and tunes its controller while it plays.
 *
 * ```ts
 * const inspector = new Inspector(animator);
 * inspector.open = false; // it goes on recording
 * inspector.dispose();
 * ```
 */
export class Inspector<N extends Names = Names> {
  private readonly session: Session;
  private readonly host: HTMLElement;
  private readonly shadow: ShadowRoot;
  /** Reopens an inspector that docks itself. One in a container is the app's to reopen. */
  private readonly launcher: HTMLElement | null = null;
  private view: View | null = null;
  private poll: ReturnType<typeof setInterval> | null = null;
  private redrawIsDue = false;
  private disposed = false;

  constructor(animator: BaseAnimator<N>, options: InspectorOptions = {}) {
    const { container, open = true } = options;
    checkArguments(animator, container);
    this.host = document.createElement('three-animator-inspector');
    this.shadow = this.host.attachShadow({ mode: 'open' });
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLES);
    this.shadow.adoptedStyleSheets = [sheet];
    this.session = new Session(animator as unknown as BaseAnimator, options, () => this.redrawSoon());
    if (!container) {
      this.launcher = element('button', { className: 'launcher' }, 'Inspector');
      this.launcher.addEventListener('click', (event) => this.toggleByButton(event));
      this.shadow.append(this.launcher);
      this.host.toggleAttribute('docked', true);
    }
    (container ?? document.body ?? document.documentElement).append(this.host);
    this.open = open;
  }

  /** While closed it records, but does no DOM work. Closing ends its pause or rewind. */
  get open(): boolean {
    return this.poll !== null;
  }

  set open(open: boolean) {
    if (this.disposed || open === this.open) return;
    this.host.toggleAttribute('open', open);
    if (this.poll !== null) {
      clearInterval(this.poll);
      this.poll = null;
      this.session.release();
      return;
    }
    this.poll = setInterval(() => this.redrawSoon(), POLL_MILLISECONDS);
    this.view ??= new View(
      this.shadow,
      this.session,
      this.launcher && ((event) => this.toggleByButton(event)),
    );
    this.view.draw();
  }

  /** Removes all of it, and ends its pause or rewind. A tuned controller stays. Calling it twice is harmless. */
  dispose(): void {
    this.open = false;
    this.disposed = true;
    this.session.dispose();
    this.view?.dispose();
    this.view = null;
    this.host.remove();
  }

  /** Once after any number of updates, and outside the animator's callbacks. */
  private redrawSoon(): void {
    if (!this.open || this.redrawIsDue) return;
    this.redrawIsDue = true;
    queueMicrotask(() => {
      this.redrawIsDue = false;
      if (this.open) this.view?.draw();
    });
  }

  /** The button that was pressed is now hidden, so a keyboard's focus moves to its opposite. */
  private toggleByButton({ detail: clicks }: MouseEvent): void {
    this.open = !this.open;
    if (clicks === 0) this.shadow.querySelector<HTMLElement>(this.open ? '.close' : '.launcher')?.focus();
  }
}

function checkArguments(animator: { observe?: unknown } | undefined, container: unknown): void {
  if (typeof animator?.observe !== 'function' || !('inspect' in animator)) {
    throw new TypeError("The Inspector takes an Animator, or a crowd's member.");
  }
  if (typeof document === 'undefined') {
    throw new Error(
      'The Inspector needs a page. Without one, use animator.observe() and animator.inspect().',
    );
  }
  if (container !== undefined && !(container instanceof Element)) {
    throw new TypeError(
      "The Inspector's container must be an element of this page. Leave it out to dock to the window.",
    );
  }
}
