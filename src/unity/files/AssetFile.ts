import { extensionOf } from '../../character/files/paths.js';
import type { SourceFile } from '../../character/files/SourceFile.js';
import { decodeText } from '../../common/text/decodeText.js';
import type { Field } from '../../common/validation/Field.js';
import { parseYaml } from './yaml.js';

const MAX_MEGABYTES = 64;

/** A key that every version writes at or near an object's end. A file whose last object lacks it was cut off. */
const CLOSING_KEYS = new Map([
  ['AnimatorController', 'm_AnimatorLayers'],
  ['AnimatorOverrideController', 'm_Clips'],
  ['AnimatorStateMachine', 'm_DefaultState'],
  ['AnimatorState', 'm_Motion'],
  ['AnimatorStateTransition', 'm_CanTransitionToSelf'],
  ['AnimatorTransition', 'm_IsExit'],
  ['BlendTree', 'm_BlendType'],
  ['AnimationClip', 'm_Events'],
  ['AvatarMask', 'm_Elements'],
]);

/** One object of an asset file. It is parsed when it is first needed, since files hold many that nothing uses. */
export class AssetObject {
  /** Such as `AnimatorState`. */
  readonly type: string;
  private parsed: Field | undefined;

  constructor(
    readonly file: AssetFile,
    readonly id: string,
    readonly text: string,
    private readonly line: number,
  ) {
    this.type = /\w+/.exec(text)?.[0] ?? '';
  }

  get(key: string): Field {
    this.parsed ??= this.parse(this.text);
    return this.parsed.get(key);
  }

  /** Parses the object's text, or a shortened copy of it. */
  parse(text: string): Field {
    return parseYaml(text, this.file.name, this.line).get(this.type);
  }
}

/** A file in Unity's text format: YAML documents, each under a line `--- !u!CLASS &ID`. */
export class AssetFile {
  readonly name: string;
  readonly path: string;
  readonly objects = new Map<string, AssetObject>();
  private readonly last: AssetObject;

  static async read(file: SourceFile): Promise<AssetFile> {
    const bytes = await file.read();
    if (bytes.length > MAX_MEGABYTES * 2 ** 20) {
      throw new Error(`"${file.name}" is too large: the limit is ${MAX_MEGABYTES} MB.`);
    }
    return new AssetFile(file, decodeText(bytes));
  }

  private constructor({ name, path }: SourceFile, text: string) {
    this.name = name;
    this.path = path;
    const [head, ...parts] = text.split(/^--- !u!\d+ &(-?\d+).*$/m);
    if (parts.length === 0 || head.includes('\0')) this.fail(whyUnreadable(name, text));
    if (/^<{7} /m.test(text)) this.fail('holds an unresolved merge conflict.');
    for (let i = 0, line = 1 + countLines(head); i < parts.length; i += 2) {
      this.objects.set(parts[i], new AssetObject(this, parts[i], parts[i + 1], line));
      line += countLines(parts[i + 1]);
    }
    this.last = this.objects.get(parts.at(-2)!)!;
    const closingKey = CLOSING_KEYS.get(this.last.type) ?? '';
    if (!new RegExp(`${closingKey}:\\s*\\S`).test(this.last.text))
      this.fail('is cut off: its last object is not whole.');
  }

  /** Unity writes objects in the order of their ids, so a reference beyond the last means that the end is lost. */
  find(id: string): AssetObject | undefined {
    const object = this.objects.get(id);
    if (!object && /^-?\d+$/.test(id) && BigInt(id) > BigInt(this.last.id)) {
      this.fail(`is cut off: it ends before the object ${id}, which it needs.`);
    }
    return object;
  }

  firstOfType(...types: string[]): AssetObject | undefined {
    return [...this.objects.values()].find(({ type }) => types.includes(type));
  }

  fail(problem: string): never {
    throw new Error(`"${this.name}" ${problem}`);
  }
}

function countLines(text: string): number {
  return text.split('\n').length - 1;
}

function whyUnreadable(name: string, text: string): string {
  if (extensionOf(name) === 'unitypackage') {
    return "is a Unity package, which is not read. Import it into a Unity project, and give that project's Assets folder.";
  }
  // Unity's binary files open with a big-endian size, whose first byte is 0. Models and pictures open with a signature.
  if (text.startsWith('\0')) {
    return (
      "is in Unity's binary format. In Unity, set Edit > Project Settings > Editor > Asset Serialization " +
      'to Force Text, and save the project.'
    );
  }
  if (text.trim() === '') return 'is empty.';
  if (text.startsWith('version https://git-lfs')) return 'is only a Git LFS pointer. Run "git lfs pull".';
  return text.startsWith('%YAML') ? 'is cut off before its first object.' : 'is not a Unity asset.';
}
