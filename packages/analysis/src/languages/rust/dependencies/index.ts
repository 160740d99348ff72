// Needless `use` declarations and missing crates.

import type { Dependencies } from '../../contract/dependencies.ts';
import { manifestEditing } from './removal.ts';
import { undeclaredCrates } from './undeclared.ts';
import { unusedImports } from './unused-imports.ts';

export const dependencies: Dependencies = { unusedImports, undeclared: undeclaredCrates, manifests: manifestEditing };
