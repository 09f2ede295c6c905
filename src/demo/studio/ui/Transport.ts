import { createIcon } from '../../shell/createIcon.js';
import { element, setText } from '../../../common/dom/element.js';
import type { Preview } from '../preview/Preview.js';
import { textButton } from './fields.js';
import { ICONS } from './icons.js';
import { slider } from './slider.js';

const SPEEDS = [1, 0.5, 0.25, 2];

/** Play, pause and scrub, for whatever shows. */
export class Transport {
  readonly element: HTMLElement;
  private readonly toggle = textButton('', () => (this.preview.playing = !this.preview.playing), 'primary');
  private readonly scrubber = slider('Scrub', 0, 1, 0.005);
  private readonly name = element('strong');
  private readonly time = element('span', { className: 'time' });
  private readonly speed = textButton('', () => this.changeSpeed());

  constructor(private readonly preview: Preview) {
    this.scrubber.oninput = () => preview.scrub(this.scrubber.valueAsNumber);
    this.speed.title = 'Speed';
    const { toggle, name, time, scrubber, speed } = this;
    this.element = element('div', { className: 'panel transport' }, toggle, name, time, scrubber, speed);
  }

  draw(): void {
    const { playing, playhead, animator } = this.preview;
    const label = playing ? 'Pause' : 'Play';
    if (this.toggle.ariaLabel !== label) {
      Object.assign(this.toggle, { ariaLabel: label, title: `${label} (Space)` });
      this.toggle.replaceChildren(createIcon(playing ? ICONS.pause : ICONS.play));
    }
    this.scrubber.valueAsNumber = playhead.at;
    setText(this.name, playhead.clip);
    setText(this.time, `${(playhead.at * playhead.seconds).toFixed(2)} / ${playhead.seconds.toFixed(2)} s`);
    setText(this.speed, `${Number(animator.timeScale.toFixed(2))}×`);
  }

  private changeSpeed(): void {
    const { animator } = this.preview;
    animator.timeScale = SPEEDS[(SPEEDS.indexOf(animator.timeScale) + 1) % SPEEDS.length];
  }
}
