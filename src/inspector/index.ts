export { Inspector } from './Inspector.js';
export type { InspectorOptions } from './Inspector.js';
