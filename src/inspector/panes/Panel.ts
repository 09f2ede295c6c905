import { GUI, type Controller as Control, type NumberController } from 'lil-gui';
import type { BaseAnimator, Inspection } from '../../index.js';
import type { Value } from '../analysis/conditions.js';
import { nameInLayer, type LayerOutline } from '../analysis/outlineLayers.js';
import type { Setup } from '../analysis/Setup.js';
import { describeLayer, rounded } from '../analysis/wording.js';
import type { Moment } from '../session/Session.js';
import type { InspectorContext, Pane } from '../ui/InspectorContext.js';
import { element, setAttribute, setText } from '../../common/dom/element.js';

/** The lil-gui panel: parameters, layers and playback. While rewound it shows the past, and is read-only. */
export class Panel implements Pane {
  readonly element = element('fieldset', { className: 'panel' });
  private gui: GUI | null = null;
  private setup: Setup | null = null;
  private updates: ((moment: Moment) => void)[] = [];

  constructor(private readonly context: InspectorContext) {}

  draw(moment: Moment): void {
    if (moment.setup !== this.setup) this.build(moment);
    setAttribute(this.element, 'disabled', !moment.live);
    for (const update of this.updates) update(moment);
  }

  private build(moment: Moment): void {
    const folded = this.gui?.folders.map(({ $title }) => $title.ariaExpanded === 'false') ?? [];
    this.gui?.destroy();
    this.setup = moment.setup;
    this.updates = [];
    const gui = (this.gui = new GUI({ container: this.element, injectStyles: false }));

    const parameters = gui.addFolder('Parameters').show(moment.inspection.parameters.length > 0);
    moment.inspection.parameters.forEach((parameter, i) =>
      this.addParameter(parameters, parameter, i, moment),
    );
    const playback = gui.addFolder('Playback');
    const scale = ({ timeScale }: Moment) => timeScale;
    this.bind(playback, 'time scale', moment, scale, (animator, value) => (animator.timeScale = value))
      .min(0)
      .max(Math.max(2, moment.timeScale))
      .step(0.01);
    playback.add(this.context.session.recorder, 'logsToConsole').name('log to console');
    moment.setup.layers.forEach((layer, i) => this.addLayer(gui.addFolder(layer.name), layer, i, moment));
    gui.folders.forEach((folder, i) => folder.open(!folded[i]));
  }

  private addParameter(
    folder: GUI,
    { name, type }: Inspection['parameters'][number],
    index: number,
    now: Moment,
  ): void {
    const read = ({ inspection }: Moment) => inspection.parameters[index].value;
    if (type === 'trigger') return this.addTrigger(folder, name, index);
    const control = this.bind(folder, name, now, read, (animator, value) => animator.set(name, value));
    // A float's step is for dragging and arrow keys alone, and must not round what is typed.
    (control as NumberController).step(type === 'int' ? 1 : 0.01, type === 'int');
  }

  private addTrigger(folder: GUI, name: string, index: number): void {
    const pull = () =>
      this.edit((animator) => (animator.get(name) ? animator.resetTrigger(name) : animator.trigger(name)));
    const { $name, domElement } = folder.add({ pull }, 'pull').name(name);
    const pressed = domElement.querySelector('button')!;
    this.updates.push(({ inspection }) => {
      const { value, expiresIn } = inspection.parameters[index];
      setAttribute(pressed, 'aria-pressed', String(value));
      setText($name, expiresIn === null ? name : `${name} · ${expiresIn.toFixed(2)} s`);
    });
  }

  private addLayer(folder: GUI, { name, states }: LayerOutline, index: number, now: Moment): void {
    const inspect = ({ inspection }: Moment) => inspection.layers[index];
    const stateOf = (moment: Moment) => nameInLayer(inspect(moment).path);
    const goTo = (animator: BaseAnimator, state: string) => animator.crossFade(`${name}.${state}`);
    const names = states.map((state) => state.name);
    this.bind(folder, 'go to', now, stateOf, goTo, names);
    const weightOf = (moment: Moment) => inspect(moment).weight;
    this.bind(folder, 'weight', now, weightOf, (animator, weight) => animator.setLayerWeight(name, weight))
      .min(0)
      .max(1)
      .step(0.01);
    const playing = folder.$title.appendChild(element('span', { className: 'playing' }));
    this.updates.push((moment) => setText(playing, describeLayer(inspect(moment))));
  }

  /** A control that follows the moment on show, and writes to the live animator. */
  private bind<T extends Value>(
    folder: GUI,
    label: string,
    now: Moment,
    read: (moment: Moment) => T,
    write: (animator: BaseAnimator, value: T) => unknown,
    options?: string[],
  ): Control {
    const shown = (moment: Moment): Value => {
      const value = read(moment);
      return typeof value === 'number' ? rounded(value, 4) : value;
    };
    const held = { value: shown(now) };
    const control = folder.add(held, 'value', options).name(label);
    control.$name.title = label;
    control.onChange((value: T) => this.edit((animator) => write(animator, value)));
    this.updates.push((moment) => {
      const value = shown(moment);
      if (value === held.value) return;
      held.value = value;
      control.updateDisplay();
    });
    return control;
  }

  private edit(change: (animator: BaseAnimator) => void): void {
    this.context.attempt(() => this.context.session.edit(change));
  }
}
