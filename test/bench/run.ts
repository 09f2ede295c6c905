// Prints Markdown tables. Name sections to run only those: npm run bench -- animator crowd
import { cpus } from 'node:os';
import { REVISION } from 'three';
import {
  animator,
  animatorWithIdleStates,
  crowd,
  logic,
  mixer,
  mixerAndSkinning,
  type Case,
} from './contenders.js';
import { loadPlayCanvas } from './playCanvas.js';
import { bytesPerFrame, QUIET_FRAMES } from './quietFrames.js';
import { race, speedUp, type Result } from './race.js';
import { loadSubjects } from './subjects.js';

const CASES: Case[] = ['one clip', 'blend', 'blend, attack, events'];
const subjects = await loadSubjects();
const [knight] = subjects;
const playCanvas = await loadPlayCanvas();
if (!playCanvas) console.log('Skipped PlayCanvas. To include it: npm install --no-save playcanvas@2.24');

const row = (...cells: (string | number)[]) => console.log(`| ${cells.join(' | ')} |`);
const micros = (result?: Result) => result?.micros.toFixed(result.micros < 10 ? 2 : 1) ?? '–';
const times = (theirs: Result, ours: Result) => `${speedUp(theirs, ours).toFixed(1)}×`;

function table(title: string, ...heads: string[]) {
  console.log(`\n${title}\n`);
  row(...heads);
  row(...heads.map(() => '---'));
}

const sections = {
  animator() {
    table(
      '300 characters, µs each a frame',
      'Character',
      'Case',
      'Mixer',
      'PlayCanvas',
      'Animator',
      'Against the mixer',
    );
    for (const subject of subjects) {
      for (const which of CASES) {
        const r = race({ mixer, playCanvas, animator }, subject, which, 300);
        row(
          subject.name,
          which,
          micros(r.mixer),
          micros(r.playCanvas),
          micros(r.animator),
          times(r.mixer, r.animator),
        );
      }
    }
  },
  crowd() {
    table(
      '1,000 characters, µs each a frame',
      'Character',
      'Case',
      'Mixer and skinning',
      'Crowd',
      'Against the mixer',
    );
    for (const subject of subjects) {
      for (const which of CASES.slice(1)) {
        const r = race({ mixerAndSkinning, crowd }, subject, which, 1000);
        row(
          subject.name,
          which,
          micros(r.mixerAndSkinning),
          micros(r.crowd),
          times(r.mixerAndSkinning, r.crowd),
        );
      }
    }
  },
  scale() {
    table(
      'The knight, blending, µs each a frame',
      'Characters',
      'Mixer',
      'Animator',
      'Crowd',
      'Logic alone',
      'Logic against the mixer',
    );
    for (const count of [1, 10, 100, 1000, 10_000]) {
      const r = race({ mixer, animator, crowd, logic }, knight, 'blend', count);
      row(
        count,
        micros(r.mixer),
        micros(r.animator),
        micros(r.crowd),
        micros(r.logic),
        times(r.mixer, r.logic),
      );
    }
  },
  memory() {
    table(
      '1,000 characters, blending, for each',
      'Character',
      'Contender',
      'Bytes a frame',
      'Memory (kB)',
      'Construction (µs)',
    );
    for (const subject of subjects) {
      for (const [name, r] of Object.entries(
        race({ mixer, animator, crowd, logic }, subject, 'blend', 1000),
      )) {
        row(
          subject.name,
          name,
          Math.round(r.bytesPerFrame),
          r.kilobytes.toFixed(1),
          Math.round(r.buildMicros),
        );
      }
    }
  },
  garbage() {
    table('One Animator, in a frame that fires nothing', 'Playing', 'Bytes a frame');
    for (const kind of Object.keys(QUIET_FRAMES)) row(kind, Math.round(bytesPerFrame(kind)));
  },
  states() {
    table('300 knights, blending, µs each a frame', '5 states', '505 states', 'Ratio');
    const r = race({ animator, animatorWithIdleStates }, knight, 'blend', 300);
    row(micros(r.animator), micros(r.animatorWithIdleStates), times(r.animatorWithIdleStates, r.animator));
  },
};

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !Object.hasOwn(sections, name));
if (unknown) throw new Error(`No section "${unknown}". Try: ${Object.keys(sections).join(', ')}.`);
console.log(`Node ${process.version}, three r${REVISION}, ${cpus().length} × ${cpus()[0].model}`);
// Memory goes first, while nothing left over from another section can be freed in the middle of a reading.
const order = ['memory', 'animator', 'crowd', 'scale', 'states', 'garbage'];
for (const name of order.filter((each) => asked.length === 0 || asked.includes(each))) sections[name]();
