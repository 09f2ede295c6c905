import { chromium, type Browser } from 'playwright-core';
import { findChromium } from './findChromium.js';

/** Starts a headless browser that draws WebGL in software and calls no outside service. */
export function launch(extraArguments: string[] = []): Promise<Browser> {
  return chromium.launch({
    executablePath: findChromium(),
    args: [
      '--use-angle=swiftshader',
      '--enable-unsafe-swiftshader',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-quic',
      ...extraArguments,
    ],
  });
}
