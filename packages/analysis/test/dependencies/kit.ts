// The findings about imports in a small repository.
import { tempFolder } from '@reforge/testkit';
import { findUndeclaredDependencies } from '../../src/findings/dependencies/undeclared-dependencies.ts';
import { findUnusedImports } from '../../src/findings/dependencies/unused-imports.ts';
import { select } from '../../src/findings/selection.ts';
import { openView } from '../../src/workspace/open.ts';

export async function selected(files) {
  return select(await openView(tempFolder(files), {}));
}

export async function unusedImports(files) {
  return findUnusedImports(await selected(files)).map(({ name }) => name);
}

export async function undeclared(files) {
  return findUndeclaredDependencies(await selected(files)).map(({ name }) => name);
}
