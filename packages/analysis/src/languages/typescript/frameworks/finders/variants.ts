// A config may have an import of `./cart` lead to `cart.desktop.ts`.
import { baseName } from '../../../../base/paths.ts';
import { type Finder, findConfigs } from './finder.ts';
import { readSettings } from './settings.ts';

const CONFIGS = '{vite,webpack,rspack,metro,next,jest}.*{js,ts} tsconfig*.json';
const SETTINGS = 'extensions resolveExtensions sourceExts platforms moduleFileExtensions moduleSuffixes';

export const doubtVariants: Finder = (context, { texts }, roots) => {
  const configs = findConfigs(context, { files: CONFIGS });
  const listed = configs.flatMap(({ path }) => readSettings(texts.read(path), SETTINGS).strings);
  const suffixes = new Set(listed.map((it) => it.split('.').find(Boolean)));
  for (const file of suffixes.size > 0 ? context.files : []) {
    const suffix = baseName(file.path).split('.').slice(1).at(-2);
    if (suffix && suffixes.has(suffix))
      roots.doubtIfUnloaded(file, `a config lets an import lead to a ".${suffix}" file`);
  }
};
