export type { Character, CharacterInstance } from './Character.js';
export { CharacterError } from './base/CharacterError.js';
export type { CharacterSource } from './files/findModelFiles.js';
export { loadCharacter, type LoadOptions } from './loadCharacter.js';
export type { CharacterModel } from './model/CharacterModel.js';
export { prepareCharacter, type PrepareOptions } from './prepareCharacter.js';
export { parseProfile, type Profile } from './base/Profile.js';
export type { Borrowing } from './roles/Casting.js';
export { ROLES, type Role } from './base/Role.js';
