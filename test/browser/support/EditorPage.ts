import { readFileSync } from 'node:fs';
import type { Locator, Page } from 'playwright-core';

type Point = { x: number; y: number };

/** Works the controller editor as a person does: the mouse on the graph and the controls, and typing in fields. */
export class EditorPage {
  readonly form: Locator;

  constructor(readonly page: Page) {
    this.form = page.locator('.form.main');
  }

  node(name: string): Locator {
    return this.page.locator(`[data-node="${name}"]`);
  }

  async select(name: string): Promise<void> {
    await this.node(name).locator('.title').click();
  }

  click(name: string, within: Locator | Page = this.page): Promise<void> {
    return within.getByRole('button', { name, exact: true }).click();
  }

  field(label: string, within = this.form): Locator {
    return within.getByLabel(label, { exact: true }).last();
  }

  async type(label: string, value: string | number | undefined, within = this.form): Promise<void> {
    if (value === undefined) return;
    await this.field(label, within).fill(String(value));
    await this.page.keyboard.press('Enter');
  }

  async choose(label: string, option: string | undefined, within = this.form): Promise<void> {
    if (option !== undefined) await this.field(label, within).selectOption({ label: option });
  }

  /** Searches a list of names, and clicks one. */
  async pick(label: string, name: string, within = this.form): Promise<void> {
    await within.getByRole('combobox', { name: label, exact: true }).fill(name.slice(0, 4));
    await within.getByRole('listbox').getByRole('option', { name, exact: true }).click();
  }

  async centerOf(target: Locator): Promise<Point> {
    const { x, y, width, height } = (await target.boundingBox())!;
    return { x: x + width / 2, y: y + height / 2 };
  }

  /** A point of the graph's view, by fractions of its size. */
  async spot(across: number, down: number): Promise<Point> {
    const { x, y, width, height } = (await this.page.locator('.canvas').boundingBox())!;
    return { x: x + width * across, y: y + height * down };
  }

  async drag(from: Locator | Point, to: Locator | Point, whileHeld = async () => {}): Promise<void> {
    const [start, end] = await Promise.all(
      [from, to].map(async (each) => ('x' in each ? each : this.centerOf(each))),
    );
    const { mouse } = this.page;
    await mouse.move(start.x, start.y);
    await mouse.down();
    await mouse.move(end.x, end.y, { steps: 2 });
    await whileHeld();
    await mouse.up();
  }

  connect(from: string, to: Locator | Point): Promise<void> {
    return this.drag(this.node(from).locator('.port .grip'), to);
  }

  async export(format: 'JSON' | 'TypeScript'): Promise<string> {
    const [download] = await Promise.all([
      this.page.waitForEvent('download'),
      this.choose('File', `Export ${format}`, this.page.locator('.commands')),
    ]);
    return readFileSync(await download.path(), 'utf8');
  }

  /** The controller that plays. */
  playing(): Promise<any> {
    return this.page.evaluate('animator.controller');
  }
}
