import type { AnimatorMessage, BaseAnimator } from '../../index.js';
import { withoutUsingNames } from '../../tools/internal.js';
import { nameInLayer } from '../analysis/outlineLayers.js';
import { describeTerms, describeValue, rounded } from '../analysis/wording.js';
import type { LogEntry } from './Recording.js';

type Message<Type> = Extract<AnimatorMessage, { type: Type }>;
type Description = Omit<LogEntry, 'clock' | 'time'>;

const MAX_DATA_LENGTH = 60;
const TRIGGER_CAUSES = { used: 'used', expired: 'expired unused' };

/** Words for the log, made at the message's own instant. Floats change every frame, so they only have curves. */
export function describeMessage(message: AnimatorMessage, animator: BaseAnimator): Description | null {
  if (message.type === 'event') return describeEvent(message);
  if (message.type === 'transition') return describeTransition(message, animator);
  return message.type === 'parameter' ? describeParameter(message, animator) : null;
}

function describeEvent({ name, path, at, phase, data }: Message<'event'>): Description {
  const detail = `${nameInLayer(path)} at ${rounded(at, 3)}${data === undefined ? '' : `, ${describeData(data)}`}`;
  const text = phase ? `${name} ${phase}s` : name;
  return { kind: phase ? 'window' : 'event', source: path.split('.')[0], text, detail };
}

function describeTransition(
  { layer, from, to, index }: Message<'transition'>,
  animator: BaseAnimator,
): Description {
  const entry = { kind: 'transition', source: layer } as const;
  if (from === null) return { ...entry, text: `starts in ${nameInLayer(to)}`, detail: '' };
  const { transitions } = animator.controller.layers.find(({ name }) => name === layer)!;
  const valueOf = (name: string) => withoutUsingNames(animator, () => animator.get(name));
  const detail = index === null ? 'play or crossFade' : describeTerms(transitions![index], valueOf);
  return { ...entry, text: `${nameInLayer(from)} → ${nameInLayer(to)}`, detail };
}

function describeParameter(
  { name, value, cause }: Message<'parameter'>,
  animator: BaseAnimator,
): Description | null {
  const { type } = animator.controller.parameters[name];
  if (type === 'float') return null;
  const entry = { kind: 'parameter', source: name, detail: '' } as const;
  if (type !== 'trigger') return { ...entry, text: `= ${describeValue(value)}` };
  return { ...entry, text: cause === 'set' ? (value ? 'set' : 'reset') : TRIGGER_CAUSES[cause] };
}

/** An event's data is the app's own, and may be as large as a scene, so only its top level is read. */
function describeData(data: unknown): string {
  const flat = (value: unknown): string => {
    if (typeof value === 'string') return JSON.stringify(value.slice(0, MAX_DATA_LENGTH));
    return Object(value) === value ? '…' : String(value);
  };
  if (typeof data !== 'object' || data === null) return flat(data);
  const parts = Object.entries(data)
    .slice(0, 4)
    .map(([key, value]) => `${key}: ${flat(value)}`);
  return `{ ${parts.join(', ')} }`;
}
