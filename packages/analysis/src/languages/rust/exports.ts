// What another crate can name through a module.
import { type Import, TOP_LEVEL, Want } from '@reforge/parser/internal';
import type { Program, SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import { optionsOf, type Value } from '../../graph/resolve/values.ts';
import type { ModuleTree } from './module-tree.ts';
import { isFileModule, NAMESPACES, type Namespace, Scope } from './scope.ts';

interface Bindings {
  scopeAt(file: SourceFile, owner?: number): Scope;
  imported(file: SourceFile, index: number, namespace: Namespace): Value | undefined;
}

/** Its `pub` items and re-exports, and those of the modules among them. */
export function exportedBy(start: Scope, names: Bindings, tree: ModuleTree, program: Program): Set<SymbolId> {
  const symbols = new Set<SymbolId>();
  const scopes = new Set([start]);
  const addImport = (file: SourceFile, index: number) => {
    for (const namespace of file.facts.imports[index]!.name === '*' ? [Want.Type] : NAMESPACES) {
      const value = names.imported(file, index, namespace);
      for (const option of value ? optionsOf(value) : []) {
        if (option instanceof Scope) scopes.add(option);
        else if (option.kind === 'symbol') symbols.add(option.symbol);
      }
    }
  };
  for (const { file, owner, declared, definition } of scopes) {
    for (const index of [...declared.items.values()].flat()) {
      const { kind, visibility } = program.definition(file.firstSymbol + index);
      if (visibility !== 'public') continue;
      symbols.add(file.firstSymbol + index);
      if (kind === 'module') scopes.add(names.scopeAt(file, index));
    }
    for (const index of [...declared.globs, ...[...declared.imports.values()].flat()]) {
      if (isFileModule(definition) || mayBePublic(file.facts.imports[index]!)) addImport(file, index);
    }
    if (owner === TOP_LEVEL) for (const module of tree.declaredByMacro(file)) scopes.add(names.scopeAt(module));
  }
  return symbols;
}

/** A macro that is handed `mod x;` may put anything before it. */
function mayBePublic({ visibility, specifier }: Import): boolean {
  return visibility === 'public' || specifier.startsWith('mod ');
}
