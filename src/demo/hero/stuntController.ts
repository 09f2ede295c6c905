import { defineController, type Controller, type ControllerDefinition } from 'three-animator';
import { heroController, SPIN } from './heroController.js';
import { secondsOf, type HeroSpec } from './HeroSpec.js';

const CHARGE_SECONDS = 0.7;

const NOT_IN_STUNT = ['inStunt', '==', false] as const;

/**
 * The hero's controller, with a roll, a knock-down and a charged spin added. They have a controller of their own so
 * that the one-minute round keeps the names of the controllers that people have exported from it.
 */
export function stuntController(spec: HeroSpec): Controller {
  const { parameters, layers } = heroController(spec, { hasHitsInCode: true });
  const [base, arms, reaction] = layers;
  return defineController<ControllerDefinition>({
    parameters: {
      ...parameters,
      roll: { type: 'trigger', expiresAfter: 0.2 },
      spin: { type: 'trigger', expiresAfter: 0.2 },
      knockDown: { type: 'trigger' },
      fallLeft: { type: 'float' },
      fallForward: { type: 'float', default: -1 },
      charging: { type: 'bool' },
      inStunt: { type: 'bool' },
    },
    layers: [
      {
        ...base,
        states: { ...base.states, Stunt: { tags: ['stunt'], states: stunts(spec) } },
        transitions: [
          { from: '*', to: 'Stunt.Down', when: ['knockDown'], duration: 0.06 },
          { from: ['Idle', 'Move'], to: 'Stunt.Roll', when: ['roll'], duration: 0.05 },
          { from: ['Idle', 'Move'], to: 'Stunt.Spin', when: ['spin'], duration: 0.05 },
          { from: 'Stunt', to: 'Idle', exitTime: 0.86, duration: 0.12 },
          ...base.transitions!,
        ],
      },
      {
        ...arms,
        states: {
          ...arms.states,
          Charge: { ...oneShot(spec, 'Charge', CHARGE_SECONDS), events: [{ name: 'charged', at: 1 }] },
        },
        transitions: [
          // A stunt takes the whole body, so the arms let go and start nothing until it is over.
          { from: '*', to: 'Rest', when: ['inStunt'], duration: 0.06 },
          { from: 'Rest', to: 'Charge', when: ['charging', NOT_IN_STUNT], duration: 0.1 },
          { from: 'Charge', to: 'Rest', when: [['charging', '==', false]], duration: 0.15 },
          ...arms.transitions!.map((transition) =>
            transition.from === 'Rest'
              ? { ...transition, when: [...transition.when!, NOT_IN_STUNT] }
              : transition,
          ),
        ],
      },
      reaction,
    ],
  });
}

function stunts(spec: HeroSpec) {
  return {
    Roll: { ...oneShot(spec, 'Roll', 0.7), windows: [{ name: 'safe', from: 0.02, to: 0.8 }] },
    Spin: {
      ...oneShot(spec, 'Spin', 0.7),
      windows: [{ name: 'blade', from: 0.12, to: 0.68, data: SPIN }],
    },
    Down: {
      blend: {
        by: ['fallLeft', 'fallForward'],
        // A second blast must not turn him over while he lies there.
        latch: true,
        children: [
          { clip: 'KnockForward', at: [0, 1] },
          { clip: 'KnockLeft', at: [1, 0] },
          { clip: 'KnockBack', at: [0, -1] },
          { clip: 'KnockRight', at: [-1, 0] },
        ],
      },
      loop: false,
      speed: oneShot(spec, 'KnockBack', 1.5).speed,
    },
  } as const;
}

/** A state that takes that many seconds, however long the character's own clip is. */
function oneShot(spec: HeroSpec, clip: string, seconds: number) {
  return { clip, loop: false, speed: Number((secondsOf(spec, clip) / seconds).toFixed(3)) };
}
