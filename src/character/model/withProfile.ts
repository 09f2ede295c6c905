import type { SourceFile } from '../files/SourceFile.js';
import { parseProfile } from '../base/Profile.js';
import type { CharacterModel } from './CharacterModel.js';

/** Adds the profile that came with a model: of several, the one named for it. A bad one is only a warning. */
export async function withProfile(model: CharacterModel, files: SourceFile[]): Promise<CharacterModel> {
  const file = files.find(({ name }) => name === `${model.name}.profile.json`) ?? files.at(0);
  if (!file) return model;
  try {
    return { ...model, profile: parseProfile(new TextDecoder().decode(await file.read())) };
  } catch (error) {
    const warning = `"${file.name}" was left out. ${(error as Error).message}`;
    return { ...model, warnings: [...model.warnings, warning] };
  }
}
