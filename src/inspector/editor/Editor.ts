import { element } from '../../common/dom/element.js';
import type { Moment } from '../session/Session.js';
import type { InspectorContext } from '../ui/InspectorContext.js';
export class Editor {
  readonly element = element('div');
  constructor(_context: InspectorContext) {}
  draw(_moment: Moment): void {}
  hide(): void {}
  dispose(): void {}
}
