// Moving scripts, and their symbols.
import { baseName, joinPath } from '../../../base/paths.ts';
import type { Moving } from '../../contract/moving.ts';
import { EXTENSION } from '../extensions.ts';
import { moveScriptFile } from './move-file.ts';
import { moveScriptFolder } from './move-folder.ts';
import { moveScriptSymbols } from './move-symbols.ts';
import { splitting } from './splitting.ts';

export const moving: Moving = {
  extension: EXTENSION,
  moveFile: moveScriptFile,
  moveFolder: moveScriptFolder,
  symbols: { titles: ['TypeScript', 'JavaScript'], move: moveScriptSymbols, splitting },
  checkOutcome: undefined,
  allowsPackageCycles: false,
  onlyChecks: (config, keys, matchesMore) =>
    /^\.?(?:eslint|biome|oxlint|prettier|stylelint|lint-?staged|knip)/.test(config) ||
    /\b(?:eslint|prettier|biome|stylelint|lint-staged)\b/i.test(keys) ||
    (matchesMore && /^(?:[tj]sconfig|tailwind)/.test(config)),
  sourceGlob(glob, holder) {
    const [, built] = /^(?:dist|build|out)\/(.*js\}?)$/.exec(joinPath(glob)) ?? [];
    return built && !/^[tj]sconfig/.test(baseName(holder)) ? `src/${built.replace(/\.js$/, '.{js,ts}')}` : undefined;
  },
  folderScans: {
    lister: /^(?:(?:read|open)dir(?:Sync)?|scandir|walk|glob(?:Sync)?|require(?:All|Dir(?:ectory)?))$/,
    ownPlace: /^(?:__dirname|dirname|url)$/,
    folderMember: undefined,
    everyModule: /^\*+(?:\.[cm]?[jt]s)?$/,
  },
};
