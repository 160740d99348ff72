// Moving Kotlin and Java files.
import type { Moving } from '../../contract/moving.ts';
import { moveJvmFile } from './move-file.ts';
import { moveJvmFolder } from './move-folder.ts';

export const moving: Moving = {
  extension: /\.(?:kts?|java)$/,
  moveFile: moveJvmFile,
  moveFolder: moveJvmFolder,
  symbols: undefined,
  checkOutcome: undefined,
  allowsPackageCycles: true,
  onlyChecks: undefined,
  sourceGlob: undefined,
  folderScans: undefined,
};
