export interface Row<Item> {
  readonly element: Element;
  show(item: Item): void;
}

/** A list that reuses its elements, so that focus and a half-made click outlive each redraw. */
export class Rows<Item> {
  private readonly rows: Row<Item>[] = [];

  constructor(
    readonly element: HTMLElement,
    private readonly create: () => Row<Item>,
  ) {}

  show(items: readonly Item[]): void {
    const { rows } = this;
    while (rows.length > items.length) rows.pop()!.element.remove();
    while (rows.length < items.length) {
      const row = this.create();
      rows.push(row);
      this.element.append(row.element);
    }
    items.forEach((item, i) => rows[i].show(item));
  }
}
