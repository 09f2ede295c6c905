type Attributes = Readonly<Record<string, string | number>>;
type Child = Node | string;

/** An element's own properties, such as `className` and `onclick`, and any `aria-` or `data-` attributes. */
export type Properties<Tag extends keyof HTMLElementTagNameMap> = Partial<
  Omit<HTMLElementTagNameMap[Tag], 'style'>
> & { readonly style?: string; readonly [attribute: `${'aria' | 'data'}-${string}`]: string | number };

/** Makes an element. Strings among the children become text, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Properties<Tag> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const created = document.createElement(tag);
  for (const [name, value] of Object.entries<unknown>(properties)) {
    if (name.includes('-')) created.setAttribute(name, String(value));
    else Reflect.set(created, name, value);
  }
  created.append(...children);
  return created;
}

/** The same for SVG, whose properties are read-only, so it takes attributes. */
export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[Tag] {
  const created = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) created.setAttribute(name, String(value));
  created.append(...children);
  return created;
}

export function button(
  properties: Properties<'button'>,
  onclick: (event: MouseEvent) => void,
  ...children: Child[]
): HTMLButtonElement {
  return element('button', { type: 'button', ...properties, onclick }, ...children);
}

/** An element that the page is known to hold. */
export function byId(id: string): HTMLElement {
  return document.getElementById(id)!;
}

/** Writes only a change, which spares the page a layout. */
export function setText(node: Node, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}

/** Writes only a change. Null and false remove the attribute. */
export function setAttribute(target: Element, name: string, value: string | number | boolean | null): void {
  if (value === null || value === false) target.removeAttribute(name);
  else if (target.getAttribute(name) !== String(value)) target.setAttribute(name, String(value));
}

export function hasFocus(target: Element): boolean {
  return (target.getRootNode() as ShadowRoot).activeElement === target;
}
