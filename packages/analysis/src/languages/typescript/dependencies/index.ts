// Needless imports and missing packages in scripts.

import type { Dependencies } from '../../contract/dependencies.ts';
import { manifestEditing } from './removal.ts';
import { undeclaredPackages } from './undeclared.ts';
import { unusedImports } from './unused-imports.ts';

export const dependencies: Dependencies = { unusedImports, undeclared: undeclaredPackages, manifests: manifestEditing };
