import type { CDPSession } from 'playwright-core';

/**
 * The page's live objects and array buffers. Compiled code is left out, since V8 goes on adding to it for
 * longer than the soak lasts, and so are the browser's own caches.
 */
export async function heapBytes(session: CDPSession): Promise<number> {
  let text = '';
  session.on('HeapProfiler.addHeapSnapshotChunk', ({ chunk }) => (text += chunk));
  await session.send('HeapProfiler.takeHeapSnapshot');
  const { snapshot, nodes } = JSON.parse(text);
  const { node_fields: fields, node_types: types } = snapshot.meta;
  const [type, size] = ['type', 'self_size'].map((name) => fields.indexOf(name));
  let bytes = (await session.send('Runtime.getHeapUsage')).backingStorageSize;
  for (let at = 0; at < nodes.length; at += fields.length) {
    if (!['code', 'native'].includes(types[type][nodes[at + type]])) bytes += nodes[at + size];
  }
  return bytes;
}
