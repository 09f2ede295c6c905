import { createIcon } from '../../shell/createIcon.js';
import type { Choices } from '../../cast/rememberChoices.js';
import { element } from '../../../common/dom/element.js';
import { messageOf } from '../../../common/validation/messages.js';
import type { Tab, TabContext } from './Tab.js';

export interface TabKind {
  readonly name: string;
  readonly icon: string;
  create(context: TabContext): Tab;
}

/** A row of tabs over the one that is open. */
export class TabPanel {
  readonly element: HTMLElement;
  private readonly page = element('div', { className: 'page', role: 'tabpanel' });
  private readonly buttons: HTMLButtonElement[];
  private readonly context: TabContext;
  private tab: Tab | null = null;
  private index = 0;
  private isChoosing = false;

  constructor(
    private readonly kinds: readonly TabKind[],
    tools: Omit<TabContext, 'choose'>,
  ) {
    this.context = { ...tools, choose: (changes) => this.choose(changes) };
    this.buttons = kinds.map(({ name, icon }, index) =>
      element('button', { role: 'tab', onclick: () => this.open(index) }, createIcon(icon), name),
    );
    const list = element('div', { role: 'tablist', ariaLabel: 'Studio' }, ...this.buttons);
    list.onkeydown = (event) => this.press(event);
    this.element = element('section', { className: 'panel tabs' }, list, this.page);
    this.open(0);
  }

  draw(): void {
    this.tab?.draw?.();
  }

  /** Call when the character has changed. A tab's own change leaves its controls, and the focus, in place. */
  setCharacter(): void {
    if (!this.isChoosing) this.open(this.index);
  }

  private open(index: number): void {
    this.tab?.close?.();
    this.index = index;
    this.buttons.forEach((button, at) =>
      Object.assign(button, { ariaSelected: String(at === index), tabIndex: at === index ? 0 : -1 }),
    );
    this.tab = this.kinds[index].create(this.context);
    this.tab.refresh?.();
    this.page.ariaLabel = this.kinds[index].name;
    this.page.replaceChildren(...this.tab.content);
    this.page.scrollTop = 0;
  }

  private press(event: KeyboardEvent): void {
    const { index, buttons } = this;
    const next = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    this.open((next + buttons.length) % buttons.length);
    buttons[this.index].focus();
  }

  private choose(changes: Choices): void {
    const { store, shell } = this.context;
    this.isChoosing = true;
    try {
      store.choose(changes);
    } catch (error) {
      shell.notices.error(`That change was not made. ${messageOf(error)}`);
    }
    this.isChoosing = false;
    this.tab?.refresh?.();
  }
}
