import { createRequire } from 'node:module';
import { Inspector } from 'three-animator/inspector';
import { useNewerEntries } from './newerEntries.js';
import { swing } from './swing.js';

const schema = createRequire(import.meta.url)('three-animator/controller.schema.json');
const { hits } = await swing('public/');
console.log(
  JSON.stringify({ hits, inspector: Inspector.name, schema: schema.type, ...(await useNewerEntries()) }),
);
