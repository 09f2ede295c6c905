export interface DroppedFile {
  path: string;
  file: File;
}

/** What a drop holds. The browser empties `transfer` once its event has returned. */
export function droppedItems(transfer: DataTransfer): (File | FileSystemEntry)[] {
  return Array.from(transfer.items).flatMap((item) => {
    const entry = item.webkitGetAsEntry?.();
    return entry?.isDirectory ? entry : (item.getAsFile() ?? []);
  });
}

export async function filesUnder(entry: FileSystemEntry): Promise<DroppedFile[]> {
  if (!entry.isDirectory) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return [{ path: entry.fullPath, file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: DroppedFile[][] = [];
  // A reader hands over about a hundred entries at a time.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return found.flat();
    found.push(...(await Promise.all(batch.map(filesUnder))));
  }
}
