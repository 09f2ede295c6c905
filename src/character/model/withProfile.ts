import { decodeText } from '../../common/text/decodeText.js';
import { messageOf } from '../../common/validation/messages.js';
import type { SourceFile } from '../files/SourceFile.js';
import { parseProfile } from '../base/Profile.js';
import type { CharacterModel } from './CharacterModel.js';

/** Adds the profile that came with a model: of several, the one named for it. A bad one is only a warning. */
export async function withProfile(model: CharacterModel, files: SourceFile[]): Promise<CharacterModel> {
  const file = files.find(({ name }) => name === `${model.name}.profile.json`) ?? files.at(0);
  if (!file) return model;
  try {
    return { ...model, profile: parseProfile(decodeText(await file.read())) };
  } catch (error) {
    const warning = `"${file.name}" was left out. ${messageOf(error)}`;
    return { ...model, warnings: [...model.warnings, warning] };
  }
}
