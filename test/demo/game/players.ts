// Scripted players. Each sees only what the screen shows, steers in eight directions as on a keyboard, and thinks
// ten times a second. The tournament's marks are set between their scores.
import { countHeap, HEAP_SIZE, HOLLOWS } from '../../../src/demo/game/events/meadow/Meadow.js';
import { BLAST_RADIUS, FUSE_SECONDS } from '../../../src/demo/game/events/powderYard/PowderYard.js';
import { SWING_LEAD_SECONDS } from '../../../src/demo/game/events/volley/VolleyBall.js';
import { CENTRE, distance } from '../../../src/demo/game/rules/arena.js';
import { SPIN_REACH } from '../../../src/demo/game/rules/Judge.js';
import { decide, steer } from './decide.js';

const count = (balls, spot, metres) => balls.filter((ball) => distance(ball, spot) < metres).length;
const best = (items, worth) =>
  items.map((item) => [item, worth(item)]).toSorted((a, b) => b[1] - a[1])[0]?.[0];

/** Runs at the nearest ball and swings, whatever the event. */
export const naive = () => (game) => decide(game.read());

/** Does as each prompt says, after taking that long to read it. */
function pupil(game, readingSeconds) {
  let [prompt, shownAt] = [null, 0];
  game.listen((message) => {
    if (message.type === 'prompt') [prompt, shownAt] = [message.prompt, game.round.secondsPlayed];
  });
  return () => {
    if (!prompt || game.round.secondsPlayed < shownAt + readingSeconds) return { x: 0, z: 0 };
    if (prompt.goal) return steer(game.hero, prompt.goal);
    if (prompt.control === 'wave' && game.round.gifts.ready) return { x: 0, z: 0, wave: true };
    const move = decide(game.read());
    const isEarly = game.hero.swinging && !/combo|three times/.test(prompt.text);
    return { ...move, attack: move.attack && !isEarly };
  };
}

/** Waits on the knoll until a hollow holds a heap, then runs down and takes it in one swing. */
function gatherer() {
  return ({ hero, round: { field } }) => {
    const heap = (hollow) => countHeap(field.balls, hollow);
    const ready = HOLLOWS.filter((hollow) => heap(hollow) >= HEAP_SIZE);
    const hollow = best(ready, (each) => -distance(hero, each));
    if (!hollow) return distance(hero, CENTRE) > 0.5 ? steer(hero, CENTRE) : { x: 0, z: 0 };
    return { ...steer(hero, hollow), attack: !hero.swinging && distance(hero, hollow) < 1.6 };
  };
}

/** Stands on the next mark, and swings as its ring closes. */
function volleyer() {
  return ({ hero, round: { field } }) => {
    const ball = field.balls.find((each) => each.volleyed);
    if (!ball) return { x: 0, z: 0 };
    const move = distance(hero, ball.mark) > 0.4 ? steer(hero, ball.mark) : { x: 0, z: 0 };
    return { ...move, attack: Math.abs(ball.secondsToLanding - SWING_LEAD_SECONDS) < 0.05 };
  };
}

/** Picks balls as the naive player does, but keeps near each bomb, and rolls just before it goes off. */
function dodger() {
  return (game) => {
    const { hero, round } = game;
    const bomb = round.rules.bombs.find((each) => FUSE_SECONDS - each.age < 1);
    if (!bomb) return decide(game.read());
    const isNear = distance(bomb, hero) < BLAST_RADIUS + 1;
    if (isNear && FUSE_SECONDS - bomb.age < 0.3) return { ...steer(hero, bomb), roll: true };
    return isNear ? decide(game.read()) : steer(hero, bomb);
  };
}

/** Charges on his way to wherever a spin would take the most, and lets go there. */
function spinner() {
  return ({ hero, round: { field } }) => {
    const { balls } = field;
    const spots = balls.flatMap((a, index) =>
      balls.slice(index).map((b) => ({ x: (a.x + b.x) / 2, z: (a.z + b.z) / 2 })),
    );
    const haul = (spot) => count(balls, spot, SPIN_REACH - 0.2);
    const spot = best([hero, ...spots], (each) => haul(each) ** 2 / (3 + distance(hero, each)));
    const isThere = haul(hero) >= haul(spot) && haul(hero) > 0;
    return { ...steer(hero, spot), charge: !(isThere && hero.charge === 1) };
  };
}

/** For each event, a player who ignores its idea and one who uses it. */
export const PLAYERS = {
  lesson: { naive: (game) => pupil(game, 4), skilled: (game) => pupil(game, 0.5) },
  meadow: { naive, skilled: gatherer },
  volley: { naive, skilled: volleyer },
  powderYard: { naive, skilled: dodger },
  final: { naive, skilled: spinner },
};
