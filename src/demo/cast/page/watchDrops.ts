import { byId, element } from '../../../common/dom/element.js';

/** Takes what is dropped on the page. The inspector reads its own files, but not a folder, zip or Unity controller. */
export function watchDrops(onDrop: (files: (File | FileSystemEntry)[]) => void): void {
  const veil = element(
    'div',
    { id: 'cast-veil', hidden: true },
    element('strong', {}, 'Drop it to play as it'),
    element('span', {}, 'A character, its folder or zip, clips, pictures, a profile, or a Unity folder'),
  );
  byId('stage').append(veil);

  /** Left alone, a browser opens a dropped file in place of the page. */
  function claim(event: DragEvent): boolean {
    if (!event.dataTransfer?.types.includes('Files')) return false;
    event.preventDefault();
    return !event.composedPath().includes(byId('dock'));
  }
  // Capturing, so that the veil lifts even where the inspector stops the event.
  const options = { capture: true };
  addEventListener('dragover', (event) => (veil.hidden = !claim(event)), options);
  addEventListener('dragleave', (event) => (veil.hidden ||= event.relatedTarget === null), options);
  addEventListener(
    'drop',
    (event) => {
      veil.hidden = true;
      const files = event.dataTransfer ? contentsOf(event.dataTransfer) : [];
      if (!claim(event) && !files.some(mayBeUnityProject)) return;
      // The inspector would refuse a project, so it is told only that the drag has left.
      event.stopPropagation();
      const { dataTransfer } = event;
      event.composedPath()[0].dispatchEvent(new DragEvent('dragleave', { bubbles: true, dataTransfer }));
      onDrop(files);
    },
    options,
  );
}

function mayBeUnityProject(file: File | FileSystemEntry): boolean {
  return !(file instanceof File) || /\.(zip|(override)?controller)$/i.test(file.name);
}

/** The browser empties a transfer as its event returns, long before the loader has downloaded. */
function contentsOf({ items }: DataTransfer): (File | FileSystemEntry)[] {
  return [...items].flatMap((item): File | FileSystemEntry | [] => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? entry : (item.getAsFile() ?? []);
  });
}
