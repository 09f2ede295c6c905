import type { WebGLRenderer } from 'three';
import { Keyboard } from '../input/Keyboard.js';
import { watchDevice } from '../input/device.js';
import { createRenderer } from './createRenderer.js';
import type { DemoCharacter } from './DemoCharacter.js';
import type { DemoScene } from './DemoScene.js';
import { byId } from '../../common/dom/element.js';
import { readFlags, type Flags } from './flags.js';
import { InspectorDock } from './InspectorDock.js';
import { loadOwnCharacter } from './loadOwnCharacter.js';
import { messageOf } from '../../common/validation/messages.js';
import { mountMute } from './mountMute.js';
import type { Notices } from './Notices.js';
import { KNIGHT } from './ownModels.js';
import type { LoadingBar } from './LoadingBar.js';
import { Quality } from './Quality.js';
import { hasRoute, loadRoute, markRoute, routeOf } from './routes.js';
import type { Shell } from './Shell.js';
import { Sound } from './Sound.js';
import { SceneHost } from './SceneHost.js';

/** A longer frame is a stall, and the simulation does not try to catch up on it. */
const LONGEST_FRAME_SECONDS = 0.25;

/** The page: one renderer and one character, and the scene that the address names. */
export class App implements Shell {
  readonly canvas = byId('canvas') as HTMLCanvasElement;
  readonly tools = byId('tools');
  readonly sound = new Sound();
  readonly flags: Flags;
  readonly renderer: WebGLRenderer;
  readonly quality: Quality;
  readonly knight: Promise<DemoCharacter>;
  character: DemoCharacter | null = null;

  private readonly keyboard = new Keyboard();
  private readonly dock: InspectorDock;
  private readonly motionQuery = matchMedia('(prefers-reduced-motion: reduce)');
  private readonly pending = new Set<Promise<unknown>>();
  private loadedKnight: DemoCharacter | null = null;
  private route = '';
  private host: SceneHost | null = null;
  private failure: unknown = null;
  private redrawRequest = 0;

  constructor(
    readonly notices: Notices,
    readonly progress: LoadingBar,
  ) {
    const problems: string[] = [];
    this.flags = readFlags(new URL(location.href), (problem) => problems.push(problem));
    if (problems.length > 0) notices.error(problems.join('\n'));
    this.renderer = createRenderer(this.canvas, notices);
    this.quality = new Quality(this.flags.quality);
    this.dock = new InspectorDock(this, (seconds) => {
      this.host?.simulate(seconds);
      this.redraw();
    });
    this.keyboard.bind(['KeyI'], (down) => down && this.dock.toggle());
    this.knight = loadOwnCharacter(KNIGHT, (fraction) => {
      if (!this.host?.scene) progress.show('Loading the knight', fraction);
    });
    mountMute(this, this.keyboard);
    watchDevice();
    new ResizeObserver(() => this.resize()).observe(byId('stage'));
    this.canvas.addEventListener('webglcontextrestored', () => this.redraw());
    addEventListener('hashchange', () => this.followAddress());
    this.followAddress();
    if (!this.flags.manual) this.runFrames();
  }

  get reducedMotion(): boolean {
    return this.motionQuery.matches;
  }

  get scene(): DemoScene | null {
    return this.host?.scene ?? null;
  }

  /** Settles once nothing is loading. It rejects if the scene could not open. */
  async ready(): Promise<void> {
    // The hashchange event comes later than the change itself.
    this.followAddress();
    while (this.pending.size > 0) await Promise.allSettled(this.pending);
    if (this.failure) throw this.failure;
  }

  waitFor(work: Promise<unknown>): void {
    const forget = () => this.pending.delete(work);
    this.pending.add(work);
    work.then(forget, forget);
  }

  setCharacter(character: DemoCharacter): void {
    const before = this.character;
    this.scene?.setCharacter(character);
    this.character = character;
    if (before !== character && before !== this.loadedKnight) before?.dispose();
    this.redraw();
  }

  /** A whole frame: simulate, then draw. Gives the seconds spent simulating. */
  advance(seconds: number): number {
    const started = performance.now();
    const held = this.dock.holding || this.renderer.getContext().isContextLost();
    if (held) this.host?.forgetPresses();
    else this.host?.simulate(seconds);
    const spent = (performance.now() - started) / 1000;
    this.draw(seconds);
    return spent;
  }

  redraw(): void {
    if (this.flags.manual) this.redrawRequest ||= requestAnimationFrame(() => this.draw(0));
  }

  private draw(seconds: number): void {
    cancelAnimationFrame(this.redrawRequest);
    this.redrawRequest = 0;
    this.dock.refresh();
    this.host?.draw(seconds, this.flags.manual || this.dock.holding);
  }

  private runFrames(): void {
    let last = performance.now();
    this.renderer.setAnimationLoop((now) => {
      const seconds = Math.max(0, now - last) / 1000;
      last = now;
      if (!this.scene) return;
      const simulating = this.advance(Math.min(seconds, LONGEST_FRAME_SECONDS));
      // Drawing less would not speed up a scene that is slow to simulate.
      if (this.quality.measure(Math.max(0, seconds - simulating))) this.resize();
    });
  }

  private resize(): void {
    const { clientWidth: width, clientHeight: height } = byId('stage');
    if (width === 0 || height === 0) return;
    this.renderer.setDrawingBufferSize(width, height, Math.min(devicePixelRatio, this.quality.pixelRatio));
    this.host?.resize(width, height);
    // Resizing clears the canvas, which would show as a flash.
    this.draw(0);
  }

  private followAddress(): void {
    let route = routeOf(location.hash);
    if (!hasRoute(route)) {
      this.notices.error(`There is no scene called "${route}".`);
      route = this.route || 'game';
      history.replaceState(null, '', `#/${route}`);
    }
    if (route === this.route) return;
    this.route = route;
    markRoute(route);
    this.dock.setScene(null);
    this.host?.close();
    this.host = new SceneHost(this, this.keyboard, (subject) => this.dock.show(subject));
    this.waitFor(this.open(this.host, route));
  }

  private async open(host: SceneHost, route: string): Promise<void> {
    this.failure = null;
    this.canvas.classList.add('waiting');
    this.progress.show(`Loading the ${route}`);
    try {
      const [createScene, knight] = await Promise.all([loadRoute(route), this.knight]);
      this.loadedKnight = knight;
      this.character ??= knight;
      if (!host.signal.aborted) await host.open(createScene);
      if (host.signal.aborted) return;
      this.dock.setScene(host.scene);
      this.resize();
      this.canvas.classList.remove('waiting');
    } catch (error) {
      if (host.signal.aborted) return;
      this.failure = error;
      this.dock.setScene(null);
      host.close();
      this.notices.error(`The ${route} could not open. ${messageOf(error)} Reload the page to try again.`);
    }
    this.progress.hide();
  }
}
