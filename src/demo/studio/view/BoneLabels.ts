import { Vector2, Vector3, type Camera } from 'three';
import { HUMAN_BONES, type Character, type HumanBone } from 'three-animator/character';
import { setAttribute, svg } from '../../../common/dom/element.js';
import type { SkeletonView } from './SkeletonView.js';

/** These are in pixels. */
const LINE_HEIGHT = 22;
const LABEL_WIDTH = 104;
const MAX_PICK_DISTANCE = 28;
/** In a smaller viewport, only the selected bone is labelled. */
const MIN_SIZE_FOR_ALL = 340;

interface Label {
  readonly bone: HumanBone;
  readonly point: Vector2;
}

/** `LeftUpperArm` → "left upper arm". */
export function nameOfBone(bone: HumanBone): string {
  return bone.replace(/(?<=.)[A-Z]/g, ' $&').toLowerCase();
}

/** The bone map, drawn over the skeleton: a dot on each mapped joint, and a line to its name at the side. */
export class BoneLabels {
  readonly element = svg('svg', { class: 'bone-labels', 'aria-hidden': 'true' });
  private readonly parts = new Map(HUMAN_BONES.map((bone) => [bone, this.createParts(bone)]));

  constructor(
    private readonly skeleton: SkeletonView,
    private readonly camera: Camera,
    private readonly viewport: HTMLElement,
    private readonly canvas: HTMLElement,
  ) {}

  draw(bones: Character['bones'], selected: HumanBone | null): void {
    const points = this.projectJoints();
    const labels = HUMAN_BONES.flatMap((bone): Label | [] => {
      const point = points.get(bones[bone]!);
      return point ? { bone, point } : [];
    });
    const { clientWidth, clientHeight } = this.viewport;
    const showsAll = Math.min(clientWidth, clientHeight) >= MIN_SIZE_FOR_ALL;
    const named = labels.filter(({ bone }) => showsAll || bone === selected);
    for (const [bone, { group, dot, line, text }] of this.parts) {
      const label = labels.find((each) => each.bone === bone);
      setAttribute(group, 'display', !label && 'none');
      for (const part of [line, text]) setAttribute(part, 'display', !named.includes(label!) && 'none');
      group.classList.toggle('selected', bone === selected);
      if (label) dot.setAttribute('transform', `translate(${label.point.x} ${label.point.y})`);
    }
    // The sides swap as the camera goes round, and the trunk's names stay with the right side's.
    const [left, right] = ['Left', 'Right'].map((side) =>
      meanX(labels.filter(({ bone }) => bone.startsWith(side))),
    );
    const leftward = left < right ? -1 : 1;
    this.drawColumn(
      named.filter(({ bone }) => bone.startsWith('Left')),
      leftward,
    );
    this.drawColumn(
      named.filter(({ bone }) => !bone.startsWith('Left')),
      -leftward,
    );
  }

  /** The name of the joint nearest a place in the viewport, if any is near. */
  jointAt(x: number, y: number): string | undefined {
    const place = new Vector2(x, y);
    const distances = [...this.projectJoints()].map(([name, point]) => ({
      name,
      distance: point.distanceTo(place),
    }));
    return distances
      .filter(({ distance }) => distance < MAX_PICK_DISTANCE)
      .sort((a, b) => a.distance - b.distance)[0]?.name;
  }

  /** `side` is -1 for the screen's left. Each name stays as near its joint's height as the others allow. */
  private drawColumn(labels: Label[], side: number): void {
    const { clientWidth, clientHeight } = this.viewport;
    const x = clientWidth / 2 + side * Math.min(clientWidth / 2 - LABEL_WIDTH, clientHeight * 0.36);
    let y = 2 * LINE_HEIGHT;
    labels
      .sort((a, b) => a.point.y - b.point.y)
      .forEach(({ bone, point }, index) => {
        y = Math.min(
          Math.max(y + LINE_HEIGHT, point.y),
          clientHeight - (labels.length - index - 0.5) * LINE_HEIGHT,
        );
        const { line, text } = this.parts.get(bone)!;
        line.setAttribute('d', `M${point.x} ${point.y}L${x} ${y}`);
        text.setAttribute('transform', `translate(${x + side * 4} ${y + 4})`);
        text.setAttribute('text-anchor', side < 0 ? 'end' : 'start');
      });
  }

  /** In the viewport's pixels. The camera's picture covers the whole canvas, of which the viewport is a part. */
  private projectJoints(): Map<string, Vector2> {
    const { camera, canvas, viewport } = this;
    camera.updateMatrixWorld();
    const points = new Map<string, Vector2>();
    for (const [name, position] of this.skeleton.positions) {
      const { x, y, z } = new Vector3().copy(position).project(camera);
      const point = new Vector2(((1 + x) / 2) * canvas.clientWidth, ((1 - y) / 2) * canvas.clientHeight);
      if (z < 1) points.set(name, point.sub({ x: viewport.offsetLeft, y: viewport.offsetTop }));
    }
    return points;
  }

  private createParts(bone: HumanBone) {
    const [line, dot, text] = [svg('path'), svg('circle', { r: 4 }), svg('text', {}, nameOfBone(bone))];
    const group = svg('g', { class: /^(Left|Right)?/.exec(bone)![0], 'data-bone': bone }, line, dot, text);
    this.element.append(group);
    return { group, line, dot, text };
  }
}

function meanX(labels: readonly Label[]): number {
  return labels.reduce((sum, { point }) => sum + point.x, 0) / labels.length;
}
