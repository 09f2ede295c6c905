import type { Report } from '../report/Report.js';
import type { ClipTable } from './ClipTable.js';
import type { ParameterTable } from './ParameterTable.js';

/** What the layers of one controller share while they are converted. */
export interface Context {
  readonly report: Report;
  readonly parameters: ParameterTable;
  readonly clips: ClipTable;
}
