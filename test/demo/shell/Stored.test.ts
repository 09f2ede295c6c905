import { expect, it, vi } from 'vitest';
import type { Field } from '../../../src/common/validation/Field.js';
import { Stored } from '../../../src/demo/shell/Stored.js';
import { stubStorage } from '../../support/stubStorage.js';

it('parses a record again only when another tab has changed it', () => {
  const items = new Map([['count', '{"version":1,"count":1}']]);
  stubStorage(items);
  const read = vi.fn((record: Field) => ({ count: record.get('count').number() }));
  const stored = new Stored(
    { key: 'count', label: 'counts', version: 1, fallback: { count: 0 }, read },
    () => {},
  );
  stored.reload();
  stored.save({ count: 2 });
  stored.reload();
  expect([stored.value, read.mock.calls.length]).toEqual([{ count: 2 }, 1]);

  items.set('count', '{"version":1,"count":1}');
  stored.reload();
  expect([stored.value, read.mock.calls.length]).toEqual([{ count: 1 }, 2]);
});
