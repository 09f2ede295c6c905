import { MathUtils, type Object3D } from 'three';
import { element } from '../../../common/dom/element.js';
import { button, heading, hint, row, slider } from '../ui/fields.js';
import type { Tab, TabContext } from '../ui/Tab.js';

/** The mask bone that stands for the whole body. */
const WHOLE_BODY = 'CharacterBody';
const MAX_INDENT = 12;

/** Size, facing, mask and parts. */
export function bodyTab(context: TabContext): Tab {
  context.preview.showClip();
  const sections = [
    // The slider is in doublings, so that half and twice the size lie as far from the middle.
    numberSection(
      context,
      'scale',
      '×',
      slider('Scale', -2, 2, 0.05),
      [0.05, 20],
      Math.log2,
      (at) => 2 ** at,
    ),
    numberSection(context, 'facing', '°', slider('Facing', -180, 180, 5), [-360, 360], signedDegrees, Number),
    maskSection(context),
    partsSection(context),
  ];
  return {
    content: [
      hint("The post's knob is at the usual height, and the arrow points forward."),
      ...sections.flatMap(({ content }) => content),
    ],
    refresh: () => sections.forEach((section) => section.refresh?.()),
  };
}

function signedDegrees(degrees: number): number {
  return Math.abs(degrees) > 180 ? degrees - Math.sign(degrees) * 360 : degrees;
}

/** A slider and a number for one choice. A drag shows at once, and is chosen on release. */
function numberSection(
  { preview, view, choose }: TabContext,
  choice: 'scale' | 'facing',
  unit: string,
  range: HTMLInputElement,
  [min, max]: [number, number],
  toSlider: (value: number) => number,
  fromSlider: (at: number) => number,
): Tab {
  const ariaLabel = `Exact ${choice}`;
  const number = element('input', {
    type: 'number',
    ariaLabel,
    min: `${min}`,
    max: `${max}`,
    step: 'any',
  });
  const dragged = () => Number(fromSlider(range.valueAsNumber).toFixed(2));
  function refresh(): void {
    number.valueAsNumber = preview.character[choice];
    range.valueAsNumber = toSlider(preview.character[choice]);
    range.ariaValueText = number.value + unit;
  }
  range.oninput = () => view.previewTransform({ [choice]: (number.valueAsNumber = dragged()) });
  range.onchange = () => choose({ [choice]: dragged() });
  number.onchange = () =>
    number.value === '' ? refresh() : choose({ [choice]: MathUtils.clamp(number.valueAsNumber, min, max) });
  const parts = [element('span', {}, choice), range, number, element('i', {}, unit)];
  return { content: [element('div', { className: 'field' }, ...parts)], refresh };
}

function maskSection({ store, preview, choose }: TabContext): Tab {
  const { bones, scene } = preview.character.model;
  const depths = depthsOf(scene, new Set(bones));
  const select = element('select', { ariaLabel: 'Mask bone' });
  select.append(new Option(), new Option('The whole body', WHOLE_BODY));
  for (const bone of bones) {
    select.add(new Option('\u00a0\u00a0'.repeat(Math.min(depths.get(bone)!, MAX_INDENT)) + bone, bone));
  }
  const trial = button('Try it', () => setTrial(preview.showing !== 'Run'));
  function setTrial(isOn: boolean): void {
    if (isOn) preview.show('Run');
    else preview.showClip();
    trial.ariaPressed = String(isOn);
  }
  trial.ariaPressed = 'false';
  select.onchange = () => {
    choose({ maskBone: select.selectedIndex === 0 ? undefined : select.value });
    setTrial(true);
  };
  return {
    content: [
      heading('Mask bone'),
      row(select, trial),
      hint('It and the bones below it, in gold, swing while the rest keep running.'),
    ],
    refresh() {
      const { maskBone } = preview.character;
      const isAutomatic = store.choices.maskBone !== maskBone;
      const name = maskBone === WHOLE_BODY ? 'the whole body' : maskBone;
      select.options[0].text = isAutomatic ? `Auto: ${name}` : 'Automatic';
      if (isAutomatic) select.selectedIndex = 0;
      else select.value = maskBone;
    },
  };
}

/** How many bones lie above each node. */
function depthsOf(scene: Object3D, bones: Set<string>): Map<string, number> {
  const depths = new Map<string, number>();
  scene.traverse(({ name, parent }) => {
    depths.set(name, parent ? (depths.get(parent.name) ?? 0) + Number(bones.has(parent.name)) : 0);
  });
  return depths;
}

function partsSection({ preview, choose }: TabContext): Tab {
  const { parts } = preview.character.model;
  const onchange = () => choose({ hidden: parts.filter((_, index) => !boxes[index].checked) });
  const boxes = parts.map((): HTMLInputElement => element('input', { type: 'checkbox', onchange }));
  const list = element('div', { className: 'parts' });
  parts.forEach((part, index) =>
    list.append(element('label', { title: part }, boxes[index], element('span', {}, part))),
  );
  return {
    content: [heading('Parts shown'), list],
    refresh() {
      const hidden = new Set(preview.character.hidden);
      boxes.forEach((box, index) => (box.checked = !hidden.has(parts[index])));
    },
  };
}
