export interface DroppedFile {
  path: string;
  file: File;
}

/** Every file of a drop, folders opened. The browser empties `transfer` once its event has returned. */
export async function droppedFiles(transfer: DataTransfer): Promise<DroppedFile[]> {
  const found = Array.from(transfer.items, async (item) => {
    const entry = item.webkitGetAsEntry?.();
    if (entry?.isDirectory) return filesUnder(entry);
    const file = item.getAsFile();
    return file ? [{ path: file.name, file }] : [];
  });
  return (await Promise.all(found)).flat();
}

async function filesUnder(entry: FileSystemEntry): Promise<DroppedFile[]> {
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
