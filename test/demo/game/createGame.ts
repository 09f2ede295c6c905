import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { knight } from '../../../models/source/knight/knight.js';
import { Game } from '../../../src/demo/game/rules/Game.js';
import type { Mode, Rules } from '../../../src/demo/game/rules/Mode.js';
import { Puppet } from '../../models/Puppet.js';

const { gltf } = await Puppet.load(knight);
export const KNIGHT = { clips: gltf.animations, hitAt: 0.5, walkSpeed: 1, runSpeed: 3 };

/** A game whose hero has the real knight's body, for its root motion. He is not posed, which would be slow. */
export function createGame<ModeRules extends Rules>(mode: Mode<ModeRules>, seed = 1) {
  const game = new Game(KNIGHT, KNIGHT, seed, mode);
  game.hero.bind(clone(gltf.scene), KNIGHT);
  game.hero.animator.poseInterval = Infinity;
  return game;
}
