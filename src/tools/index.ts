export { explainExits } from './explainExits.js';
export { listClips } from './listClips.js';
export { listExits } from './listExits.js';
export { listUsedNames } from './listUsedNames.js';
export { preview } from './preview.js';
export { setController } from './setController.js';
