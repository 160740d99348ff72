// Moving Go symbols inside their package.
import type { Moving } from '../../contract/moving.ts';
import { moveGoSymbols } from './move-symbols.ts';
import { splitting } from './splitting.ts';

export const moving: Moving = {
  extension: /\.go$/,
  moveFile: undefined,
  symbols: { titles: ['Go'], move: moveGoSymbols, splitting },
  checkOutcome: undefined,
  allowsPackageCycles: false,
  onlyChecks: (config) => /^\.?golangci/.test(config),
  sourceGlob: undefined,
  folderScans: undefined,
};
