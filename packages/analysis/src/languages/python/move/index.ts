// Moving Python modules, and their symbols.
import type { Moving } from '../../contract/moving.ts';
import { checkLoadOrder } from './load-order.ts';
import { movePythonFile } from './move-file.ts';
import { movePythonFolder } from './move-folder.ts';
import { movePythonSymbols } from './move-symbols.ts';
import { checkPackageNames } from './obstacles.ts';
import { routesOf } from './routes.ts';
import { splitting } from './splitting.ts';

export const moving: Moving = {
  extension: /\.pyi?$/,
  moveFile: movePythonFile,
  moveFolder: movePythonFolder,
  symbols: { titles: ['Python'], move: movePythonSymbols, splitting },
  checkOutcome(move, after) {
    checkLoadOrder(move, after);
    checkPackageNames(move, after);
  },
  routesOf,
  exposesImports: true,
  allowsPackageCycles: false,
  onlyChecks: (config) => /^\.?coveragerc/.test(config),
  sourceGlob: undefined,
  folderScans: {
    lister: /^(?:listdir|scandir|iterdir|walk(?:_packages)?|iter_modules|[ir]?glob)$/,
    ownPlace: /^(?:__file__|__path__|dirname)$/,
    folderMember: '__path__',
    everyModule: /^\*+(?:\.py)?$/,
  },
};
