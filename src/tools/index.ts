export { listClips } from './listClips.js';
export { listExits } from './listExits.js';
export { preview } from './preview.js';
export { setController } from './setController.js';
