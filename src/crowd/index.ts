export { Crowd } from './Crowd.js';
export type { CrowdMember } from './CrowdMember.js';
