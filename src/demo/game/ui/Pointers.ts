import { Vector3, type Camera } from 'three';
import { element } from '../../../common/dom/element.js';
import { distance, type Spot } from '../rules/arena.js';
import type { Ball } from '../rules/Ball.js';
import type { Ground } from '../rules/ground.js';

const COUNT = 4;
/** How near the screen's edge they sit, where the edge is 1. */
const EDGE = { x: 0.93, y: 0.8 };

/** Markers at the screen's edge for the golden ball and the nearest others that are out of sight. */
export class Pointers {
  private readonly markers = Array.from({ length: COUNT }, () => element('i'));
  readonly view = element('div', { className: 'pointers', ariaHidden: 'true' }, ...this.markers);
  private readonly point = new Vector3();

  draw(camera: Camera & { aspect: number }, hero: Spot, balls: readonly Ball[], ground: Ground): void {
    const rank = (ball: Ball) => (ball.golden ? -1 : distance(hero, ball));
    const unseen = balls
      .filter((ball) => !ball.lobbed)
      .toSorted((a, b) => rank(a) - rank(b))
      .map((ball) => {
        const { x, y } = this.point.set(ball.x, ground(ball), ball.z).project(camera);
        return { golden: ball.golden, x, y };
      })
      .filter(({ x, y }) => Math.abs(x) > 1.02 || Math.abs(y) > 1.05);
    this.markers.forEach((marker, index) => {
      const ball = unseen.at(index);
      marker.className = !ball ? 'unused' : ball.golden ? 'golden' : '';
      if (!ball) return;
      const beyond = Math.max(Math.abs(ball.x) / EDGE.x, Math.abs(ball.y) / EDGE.y);
      const [left, top] = [50 + (50 * ball.x) / beyond, 50 - (50 * ball.y) / beyond];
      const angle = Math.atan2(-ball.y, ball.x * camera.aspect) + Math.PI / 4;
      marker.style.transform = `translate(${left}cqw, min(${top}cqh, 100cqh - 64px)) translate(-50%, -50%) rotate(${angle}rad)`;
    });
  }
}
