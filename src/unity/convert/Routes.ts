import type { ConditionDefinition } from '../../controller/definition.js';
import type { Transition } from '../mecanim/graph.js';
import type { Context } from './Context.js';
import type { Group, Junction, Node, Outline, Target } from './Outline.js';

/** One step through the graph, and what it needs. */
export interface Route extends Target {
  readonly when: readonly ConditionDefinition[];
  readonly muted: boolean;
}

/** Follows transitions to where they lead, and on through junctions. */
export class Routes {
  private readonly branches = new Map<Junction, Route[]>();

  constructor(
    private readonly outline: Outline,
    private readonly context: Context,
  ) {}

  /** Undefined, with a note about `source`, for a transition that can never be taken. */
  of(transition: Transition, owner: Group, source: string): Route | undefined {
    const { report, parameters } = this.context;
    const target = this.outline.targetOf(transition, owner);
    if (!target)
      report.note(source, 'A transition is left out, because its destination is not in the layer.');
    const when = transition.conditions.flatMap((condition) => {
      const converted = parameters.condition(condition, source);
      return converted === undefined ? [] : [converted];
    });
    const isWhole = when.length === transition.conditions.length;
    return target && isWhole ? { ...target, when, muted: transition.muted } : undefined;
  }

  /** The ways on from a junction, in order. One of them always holds. */
  from(junction: Junction): Route[] {
    const { outline } = this;
    let routes = this.branches.get(junction);
    if (!routes) {
      const [owner, source] = [outline.ownerOf(junction), outline.fullPath(junction)];
      routes = junction.transitions.flatMap((transition) => this.of(transition, owner, source) ?? []);
      const alwaysLeadsOn = routes.some(({ when, muted }) => when.length === 0 && !muted);
      if (!alwaysLeadsOn) routes.push({ ...outline.fallbackOf(junction), when: [], muted: false });
      this.branches.set(junction, routes);
    }
    return routes;
  }

  /** Every live step that can follow on reaching this node, before a state is reached. */
  stepsAfter(node: Node): Route[] {
    const nodes = new Set([node]);
    const steps: Route[] = [];
    for (const each of nodes) {
      for (const route of this.liveFrom(each)) {
        steps.push(route);
        nodes.add(route.node);
      }
    }
    return steps;
  }

  /**
   * Spells a route out as one route to each state behind its junctions. Their order stands for the choices on the
   * way: the first whose conditions all hold is the one that the junctions would have led to.
   */
  expand(route: Route, passed: readonly Node[] = []): Route[] {
    const { node } = route;
    if (node.kind === 'state') return [route];
    if (passed.includes(node)) {
      this.context.report.fail(
        `has a cycle of Entry and Exit nodes, through "${this.outline.fullPath(node)}".`,
      );
    }
    return this.liveFrom(node).flatMap((next) => {
      this.context.report.countParts();
      const when = [...new Set([...route.when, ...next.when])];
      return this.expand({ ...next, when, muted: route.muted }, [...passed, node]);
    });
  }

  private liveFrom(node: Node): Route[] {
    return node.kind === 'state' ? [] : this.from(node).filter(({ muted }) => !muted);
  }
}
