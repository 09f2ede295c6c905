import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, inject, it } from 'vitest';
import { copyCheckout } from '../../scripts/copyCheckout.js';
import { run } from '../../scripts/run.js';
import { threeRange } from '../../scripts/threeRange.js';
import { createApp } from './support/createApp.js';

function expectToRun(app: string) {
  expect(JSON.parse(run(app, 'node', 'node.js'))).toEqual({
    hits: ['animator', 'member'],
    inspector: 'Inspector',
    schema: 'object',
  });
}

it.each(Object.entries(inject('apps')))('runs in plain Node on the %s three', (_, app) => expectToRun(app));

it('installs from a git URL', () => {
  const repository = join(inject('scratch'), 'repository');
  copyCheckout(repository);
  const git = (...parameters: string[]) => run(repository, 'git', ...parameters);
  git('init');
  git('add', '.');
  git(
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@example.invalid',
    'commit',
    '--no-gpg-sign',
    '-m',
    'Copy',
  );
  const dependencies = {
    'three-animator': `git+${pathToFileURL(repository).href}`,
    three: threeRange.newest,
  };
  expectToRun(createApp(join(inject('scratch'), 'git'), dependencies));
});
