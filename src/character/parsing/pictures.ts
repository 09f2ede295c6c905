import { messageOf } from '../../common/validation/messages.js';

/** Node cannot decode pictures, and has no use for them. */
export function canDecodePictures(): boolean {
  return typeof createImageBitmap !== 'undefined';
}

export function decodePicture(source: Blob | ImageData, imageOrientation?: 'flipY'): Promise<ImageBitmap> {
  return createImageBitmap(source, {
    premultiplyAlpha: 'none',
    colorSpaceConversion: 'none',
    imageOrientation,
  });
}

/** What became of one file's pictures. None of it stops a load. */
export class PictureReport {
  readonly missingPictures: string[] = [];
  readonly warnings: string[] = [];

  constructor(private readonly file: string) {}

  /** Gives what `read` finds, and notes the picture as missing if that is nothing. */
  async find(picture: string, read: () => Promise<Uint8Array | undefined>): Promise<Uint8Array | undefined> {
    let reason = '';
    const bytes = await read().catch((error: unknown) => void (reason = ` ${messageOf(error)}`));
    if (bytes) return bytes;
    this.missingPictures.push(picture);
    this.warnings.push(
      `"${this.file}" is missing the picture "${picture}", and is shown without it.${reason}`,
    );
    return undefined;
  }

  undecodable(picture: string): void {
    this.warnings.push(
      `"${this.file}" is shown without the picture "${picture}", which could not be decoded.`,
    );
  }
}
