import type { Page } from 'playwright-core';

/** A real drop of files or folders, as from a file manager. */
export async function dropFiles(page: Page, files: string[], at = { x: 50, y: 150 }): Promise<void> {
  const session = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
    await session.send('Input.dispatchDragEvent', {
      type,
      ...at,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  }
}
