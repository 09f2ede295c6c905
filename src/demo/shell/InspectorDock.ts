import type { Inspector } from 'three-animator/inspector';
import type { DemoScene, Subject } from './DemoScene.js';
import { byId, element } from '../../common/dom/element.js';
import { messageOf } from '../../common/validation/messages.js';
import type { Shell } from './Shell.js';

/** The place beside the stage where the inspector opens. Its code downloads on first use. */
export class InspectorDock {
  private readonly dock = byId('dock');
  private readonly button = byId('inspect');
  private readonly tabs = element('div', { className: 'segmented', role: 'group', ariaLabel: 'Character' });
  private readonly container = element('div');
  private library: typeof import('three-animator/inspector') | null = null;
  private scene: DemoScene | null = null;
  /** One that the scene has pointed out, beyond its standing list. */
  private guest: Subject | null = null;
  private chosenName = '';
  private listed = '';
  private shown: { subject: Subject; inspector: Inspector } | null = null;

  /** `stepScene` serves the inspector's frame step. */
  constructor(
    private readonly shell: Shell,
    private readonly stepScene: (seconds: number) => void,
  ) {
    this.dock.append(this.tabs, this.container);
    this.button.onclick = () => this.toggle();
  }

  /** The inspector has paused or rewound its character, so the scene must wait. */
  get holding(): boolean {
    return this.shown?.subject.animator.paused ?? false;
  }

  readonly timeScale = 1;
  readonly isTuned: boolean = false;

  release(): void {
    if (this.shown) this.shown.subject.animator.paused = false;
  }

  edit(subject: Subject): void {
    this.show(subject);
  }

  preload(): void {}

  dropScene(scene: DemoScene): void {
    if (scene === this.scene) this.setScene(null);
  }

  toggle(): void {
    this.setOpen(Boolean(this.dock.hidden));
  }

  show(subject: Subject): void {
    this.guest = subject;
    this.chosenName = subject.name;
    this.setOpen(true);
  }

  /** Call with null before a scene is disposed of. */
  setScene(scene: DemoScene | null): void {
    this.dropInspector();
    this.scene = scene;
    this.guest = null;
    this.chosenName = '';
  }

  /** Call each frame: a scene may replace its animators at any time. */
  refresh(): void {
    const { scene, library } = this;
    if (!scene || !library || this.dock.hidden) return;
    const standing = scene.subjects ?? [{ name: 'Player', animator: scene.animator }];
    const guests = this.guest && !standing.some(({ name }) => name === this.guest!.name) ? [this.guest] : [];
    const subjects = [...standing, ...guests];
    const subject = subjects.find(({ name }) => name === this.chosenName) ?? subjects[0];
    this.list(subjects, subject);
    if (subject.animator === this.shown?.subject.animator) return;
    this.dropInspector();
    const inspector = new library.Inspector(subject.animator, {
      container: this.container,
      onStep: this.stepScene,
      onChange: () => this.shell.redraw(),
    });
    this.shown = { subject, inspector };
  }

  private setOpen(open: boolean): void {
    this.dock.hidden = !open;
    this.button.ariaPressed = String(open);
    // It is kept while closed, so that it goes on recording.
    if (this.shown) this.shown.inspector.open = open;
    if (open && !this.library) this.shell.waitFor(this.download());
    this.refresh();
  }

  private async download(): Promise<void> {
    try {
      this.library = await import('three-animator/inspector');
    } catch (error) {
      this.setOpen(false);
      this.shell.notices.error(
        `The inspector did not download (${messageOf(error)}). Reload the page to try again.`,
      );
    }
    this.refresh();
  }

  private list(subjects: readonly Subject[], chosen: Subject): void {
    const names = subjects.map(({ name }) => name);
    if (this.listed !== names.join('\n')) {
      this.listed = names.join('\n');
      this.tabs.hidden = names.length < 2;
      this.tabs.replaceChildren(
        ...names.map((name) =>
          element('button', { className: 'button small', onclick: () => this.choose(name) }, name),
        ),
      );
    }
    subjects.forEach((subject, index) => {
      const [tab, pressed] = [this.tabs.children[index], String(subject === chosen)];
      if (tab.ariaPressed !== pressed) tab.ariaPressed = pressed;
    });
  }

  private choose(name: string): void {
    this.chosenName = name;
    this.refresh();
  }

  private dropInspector(): void {
    this.shown?.inspector.dispose();
    this.shown = null;
  }
}
