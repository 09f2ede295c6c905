export const GRAPH_STYLES = `
.graphs { grid-area: graphs; display: flex; flex-direction: column; overflow: hidden auto; background: var(--deep); user-select: none; -webkit-user-select: none; }
.layer { flex: calc(var(--need) - 35) 0 56px; display: flex; flex-direction: column; border-top: 1px solid var(--line); }
@container (height >= 480px) {
  .layer.folded { flex: none; }
  .layer.folded :is(.frame, .icon) { display: none; }
}
.layer header { flex: none; display: flex; align-items: center; height: 21px; padding-right: 6px; font-size: 11px; }
.layer header .icon { height: 21px; opacity: 0.7; }
.layer header .icon svg { width: 13px; }
.fold { max-width: 45%; height: 100%; padding: 0 8px; overflow: hidden; font-weight: 600; text-overflow: ellipsis; white-space: pre; }
.fold::before, .lil-title::before {
  content: ''; display: inline-block; margin: 0 6px 1px 0; border: solid transparent; border-width: 5px 3.5px 0; border-top-color: var(--muted);
}
:is(.fold, .lil-title)[aria-expanded=false]::before { rotate: -90deg; }
.weight { margin-right: 4px; color: var(--gold); white-space: nowrap; }
.frame { position: relative; flex: 1; min-height: 0; }
.frame svg { position: absolute; width: 100%; height: 100%; cursor: grab; touch-action: none; }
.gliding .drawing { transition: transform 0.25s; }

@media (pointer: coarse) { .layer header, .layer header .icon { height: var(--control); } .layer { flex-basis: 110px; } .fold { min-width: var(--control); } }
/* A short window has room for one graph, so the layers' headers become tabs over it. */
@container (height < 480px) {
  .graphs { position: relative; display: grid; grid-template: auto minmax(0, 1fr) / repeat(var(--layers), minmax(64px, 1fr)); overflow: auto hidden; }
  .layer { display: contents; }
  .layer header { grid-row: 1; padding: 0; overflow: hidden; }
  .layer.featured header { box-shadow: inset 0 -2px var(--gold); }
  .layer .fold { max-width: 100%; }
  .layer .fold::before, .layer .weight, .layer:not(.featured) :is(.frame, .icon) { display: none; }
  .layer .frame { grid-area: 2 / 1 / auto / -1; }
  .layer header .icon { position: absolute; z-index: 1; right: 0; bottom: 0; }
  .layer header .plus { right: var(--control); }
  .layer header .minus { right: calc(2 * var(--control)); }
}

.group rect { fill: #ffffff09; stroke: #ffffff30; }
.group text { fill: var(--muted); stroke: var(--deep); stroke-width: 5px; paint-order: stroke; stroke-linejoin: round; font-size: 10.5px; font-weight: 600; }

.state { cursor: pointer; outline: none; }
.state .body { fill: color-mix(in srgb, var(--tint) 14%, var(--deep)); stroke: color-mix(in srgb, var(--tint) 60%, var(--deep)); }
.state.empty .body { fill: var(--deep); stroke: var(--tint); stroke-dasharray: 3 2; }
.state .glow { fill: color-mix(in srgb, var(--tint) 46%, var(--deep)); }
.state .bar { fill: var(--text); }
.state text { fill: #d5d0ee; font-weight: 600; text-anchor: middle; }
.state .initial { fill: var(--muted); }
.state[aria-current] .body { stroke: var(--tint); stroke-width: 4px; stroke-dasharray: none; }
.state[aria-current] text, .state:hover text { fill: #fff; }
.state[aria-pressed=true] .body { stroke: var(--text); stroke-width: 2.5px; stroke-dasharray: none; }
.state:focus-visible .body { stroke: var(--gold); stroke-width: 4px; stroke-dasharray: none; }

/* Most fades are over in a blink, so the light dies away slowly. */
.arrow { color: #57507f; stroke-width: 1.2px; transition: color 0.7s, stroke-width 0.7s; }
.arrow .line { fill: none; stroke: currentColor; stroke-linecap: round; pointer-events: stroke; }
.arrow .head { fill: currentColor; }
.arrow.near, .arrow.badge, .arrow:hover { color: #b9b2de; }
.arrow.running { color: var(--gold); stroke-width: 2.4px; transition: none; }
.badge circle { fill: var(--raised); }
.badge.running circle { stroke: currentColor; }
.badge .line { stroke-width: 1.2px; }
`;
