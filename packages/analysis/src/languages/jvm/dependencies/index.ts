// Needless imports in Kotlin and Java.

import { unnamedImports, wordPattern } from '../../../edit/import-uses.ts';
import type { Graph } from '../../../graph/graph.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import type { Dependencies, ImportedName } from '../../contract/dependencies.ts';
import { OPERATOR } from '../removal.ts';
import { manifestEditing } from './removal.ts';

/** A class path holds the dependencies of dependencies, and builds are written to rely on that. */
export const dependencies: Dependencies = { unusedImports, undeclared: undefined, manifests: manifestEditing };

const NO_USE = /^[ \t]*(?:import\s[^;\r\n]*|\/\/(?!\/).*)/gm;
const SILENCED = /@file:Suppress\([^)]*(?:unused_?import|no-unused-imports)/i;

function unusedImports(graph: Graph, file: SourceFile): ImportedName[] {
  const isKotlin = file.language === 'kotlin';
  const unnamed = unnamedImports(file).filter(
    ({ alias, name }) => !isKotlin || !(OPERATOR.test(alias) || OPERATOR.test(name)),
  );
  if (unnamed.length === 0) return [];
  // An extension is used as a member, and a doc comment may link to a type, so any other mention counts.
  const rest = graph.texts.read(file.path).replace(NO_USE, '');
  if (SILENCED.test(rest)) return [];
  return unnamed.flatMap(({ index, alias }) => (wordPattern(alias).test(rest) ? [] : { index, name: alias }));
}
