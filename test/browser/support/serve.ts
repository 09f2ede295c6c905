import { createServer } from 'vite';
import type { TestProject } from 'vitest/node';
import { findChromium } from './findChromium.js';

declare module 'vitest' {
  interface ProvidedContext {
    siteUrl: string;
  }
}

/** Serves the project for the browser tests, as `npm start` does. */
export default async function serve(project: TestProject) {
  if (!findChromium()) {
    const advice = 'no Chrome or Chromium is on PATH. Install one, or set CHROME_PATH to its program.';
    if (process.env.CI) throw new Error(`The browser tests cannot run: ${advice}`);
    console.warn(`Skipped the browser tests: ${advice}`);
    return undefined;
  }
  const server = await createServer({
    logLevel: 'error',
    server: { host: '127.0.0.1', port: 0, hmr: false, watch: null },
  });
  await server.listen();
  project.provide('siteUrl', server.resolvedUrls!.local[0]);
  return () => server.close();
}
