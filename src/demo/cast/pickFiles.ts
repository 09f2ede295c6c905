import { element } from '../../common/dom/element.js';

/** Opens the browser's picker through an input that never joins the page. */
export function pickFiles(
  kind: Partial<Pick<HTMLInputElement, 'accept' | 'webkitdirectory'>>,
  onPick: (files: File[]) => void,
): void {
  const input = element('input', { type: 'file', ...kind });
  input.onchange = () => onPick([...input.files!]);
  input.click();
}
