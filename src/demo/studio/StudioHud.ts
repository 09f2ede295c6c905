import type { CharacterStore } from '../cast/CharacterStore.js';
import { element } from '../../common/dom/element.js';
import type { SceneContext } from '../shell/SceneContext.js';
import type { Preview } from './preview/Preview.js';
import { blendTab } from './tabs/blendTab.js';
import { bodyTab } from './tabs/bodyTab.js';
import { clipsTab } from './tabs/clipsTab.js';
import { fadeTab } from './tabs/fadeTab.js';
import { hitTab } from './tabs/hitTab.js';
import { rolesTab } from './tabs/rolesTab.js';
import { saveTab } from './tabs/saveTab.js';
import type { StudioView } from './view/StudioView.js';
import { iconButton, row } from './ui/fields.js';
import { ICONS } from './ui/icons.js';
import { Nameplate } from './ui/Nameplate.js';
import './ui/studio.css';
import { TabPanel } from './ui/TabPanel.js';
import './ui/tabs.css';
import { Transport } from './ui/Transport.js';

const TABS = [
  { name: 'Clips', icon: ICONS.clips, create: clipsTab },
  { name: 'Roles', icon: ICONS.roles, create: rolesTab },
  { name: 'Body', icon: ICONS.body, create: bodyTab },
  { name: 'Hit', icon: ICONS.hit, create: hitTab },
  { name: 'Fade', icon: ICONS.fade, create: fadeTab },
  { name: 'Blend', icon: ICONS.blend, create: blendTab },
  { name: 'Save', icon: ICONS.save, create: saveTab },
];

/** The element through which the body is seen and turned. */
export function createViewport(): HTMLElement {
  const ariaLabel = 'The character. Arrow keys orbit, plus and minus zoom, and Space plays or pauses.';
  return element('div', { className: 'viewport', tabIndex: 0, role: 'application', ariaLabel });
}

/** The studio's controls. */
export class StudioHud {
  private readonly nameplate = new Nameplate();
  private readonly transport: Transport;
  private readonly tabs: TabPanel;

  constructor(
    context: SceneContext,
    store: CharacterStore,
    private readonly preview: Preview,
    private readonly view: StudioView,
    private readonly viewport: HTMLElement,
  ) {
    const { shell, hud } = context;
    this.transport = new Transport(preview);
    this.tabs = new TabPanel(TABS, { shell, store, preview, view });
    this.nameplate.setCharacter(preview.character);
    const bones = iconButton('Skeleton', ICONS.bone, () => {
      view.skeleton.visible = !view.skeleton.visible;
      bones.ariaPressed = String(view.skeleton.visible);
    });
    bones.ariaPressed = 'true';
    const recentre = iconButton('Reset the view', ICONS.recentre, () => view.orbit.reset());
    const top = element('header', {}, this.nameplate.element, row(bones, recentre));
    const root = element(
      'div',
      { className: 'studio' },
      viewport,
      top,
      this.transport.element,
      this.tabs.element,
    );
    hud.append(root);

    for (const type of ['click', 'input', 'change', 'keydown', 'pointerdown', 'pointermove']) {
      root.addEventListener(type, () => shell.redraw());
    }
    context.whileShown((signal) =>
      addEventListener('keydown', (event) => this.press(event) && shell.redraw(), { signal }),
    );
  }

  /** Call when the preview has a new character. */
  setCharacter(): void {
    this.nameplate.setCharacter(this.preview.character);
    this.tabs.setCharacter();
  }

  draw(): void {
    this.transport.draw();
    this.tabs.draw();
  }

  /** Takes the keys that the focused control has no use for. Gives whether it used this one. */
  private press(event: KeyboardEvent): boolean {
    const { target, key } = event;
    const isFree = target === document.body || target === this.viewport;
    const ignoresSpace = (target as Element).matches('.studio :is([type=radio], [type=range], .pad)');
    if (!isFree && !(key === ' ' && ignoresSpace)) return false;
    if (event.ctrlKey || event.metaKey || event.altKey) return false;
    if (key === ' ') this.preview.playing = !this.preview.playing;
    else if (!this.view.orbit.press(key)) return false;
    event.preventDefault();
    return true;
  }
}
