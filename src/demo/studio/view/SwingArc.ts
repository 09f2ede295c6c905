import { Color, IcosahedronGeometry, InstancedMesh, Matrix4, MeshBasicMaterial } from 'three';
import { palette } from '../../shell/palette.js';
import { SWING_POINTS, type Swing } from '../preview/traceSwing.js';

/** Beads along the hand's way through the attack: redder where it is faster, and a big one at the hit. */
export class SwingArc extends InstancedMesh {
  constructor() {
    const material = new MeshBasicMaterial({ depthTest: false, transparent: true, toneMapped: false });
    super(new IcosahedronGeometry(1, 1), material, SWING_POINTS + 1);
    this.setColorAt(SWING_POINTS, new Color(palette.red));
    Object.assign(this, { visible: false, frustumCulled: false, renderOrder: 11 });
  }

  show({ path, speeds }: Swing, hit: number, scale: number): void {
    const bead = (radius: number) => new Matrix4().makeScale(radius * scale, radius * scale, radius * scale);
    path.forEach((point, index) => {
      this.setMatrixAt(index, bead(0.012 + 0.016 * speeds[index]).setPosition(point));
      this.setColorAt(index, new Color('white').lerp(new Color(palette.orange), speeds[index]));
    });
    const step = hit * (path.length - 1);
    const place = path[Math.floor(step)].clone().lerp(path[Math.ceil(step)], step % 1);
    this.setMatrixAt(SWING_POINTS, bead(0.055).setPosition(place));
    this.visible = this.instanceMatrix.needsUpdate = this.instanceColor!.needsUpdate = true;
  }
}
