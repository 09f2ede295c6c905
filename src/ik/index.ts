export { lookAt, type LookAtOptions } from './lookAt.js';
export { plantFeet, type Ground, type PlantFeetOptions } from './plantFeet.js';
export { twoBoneIK, type TwoBoneIKOptions } from './twoBoneIK.js';
