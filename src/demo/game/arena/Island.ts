import { Group } from 'three';
import { bakeShade } from '../../shell/scenery/bakeShade.js';
import { createBackdrop } from '../../shell/scenery/createBackdrop.js';
import { MeshBuilder } from '../../shell/scenery/MeshBuilder.js';
import { addIsland } from '../../shell/scenery/nature.js';
import type { SceneryMesh } from '../../shell/scenery/SceneryMesh.js';

export const ISLAND_RADIUS = 21;

/** The floating island that every level stands on, with that level's floor and props, among clouds. */
export class Island extends Group {
  private readonly props: SceneryMesh;

  /** The props' shadows are painted on the floor, which only works where it is level. */
  constructor(floor: SceneryMesh, addProps: (builder: MeshBuilder) => void, { isLevel = true } = {}) {
    super();
    const builder = new MeshBuilder(11);
    addIsland(builder, ISLAND_RADIUS, { y: -0.03 });
    addProps(builder);
    this.props = builder.build();
    floor.receiveShadow = true;
    // Drawn first, so that the island under it is never shaded.
    floor.renderOrder = -1;
    if (isLevel) bakeShade(floor, this.props.geometry, ISLAND_RADIUS);
    this.add(this.props, floor, createBackdrop(ISLAND_RADIUS + 5));
  }

  animate(seconds: number, excitement: number): void {
    this.props.animate(seconds, excitement);
  }
}
