// Moving Go packages, files and symbols.
import type { Moving } from '../../contract/moving.ts';
import { moveGoFile } from './move-file.ts';
import { moveGoFolder } from './move-folder.ts';
import { moveGoSymbols, renamesNeeded } from './move-symbols.ts';
import { checkPackageImports } from './outcome.ts';
import { splitting } from './splitting.ts';

export const moving: Moving = {
  extension: /\.go$/,
  moveFile: moveGoFile,
  moveFolder: moveGoFolder,
  renamesNeeded,
  symbols: { titles: ['Go'], move: moveGoSymbols, splitting },
  checkOutcome: checkPackageImports,
  allowsPackageCycles: false,
  onlyChecks: (config) => /^\.?golangci/.test(config),
  sourceGlob: undefined,
  folderScans: undefined,
};
