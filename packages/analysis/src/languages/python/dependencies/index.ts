// Needless imports and missing distributions in Python.

import type { Dependencies } from '../../contract/dependencies.ts';
import { manifestEditing } from './removal.ts';
import { undeclaredDistributions } from './undeclared.ts';
import { unusedImports } from './unused-imports.ts';

export const dependencies: Dependencies = {
  unusedImports,
  undeclared: undeclaredDistributions,
  manifests: manifestEditing,
};
