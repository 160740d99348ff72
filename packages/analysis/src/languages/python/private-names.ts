// What an underscore keeps outsiders from, and the mangled names that get round it.
import { DefinitionFlag } from '@reforge/parser/internal';
import { derived } from '../../base/collections.ts';
import type { Project } from '../../base/project.ts';
import type { Graph } from '../../graph/graph.ts';
import { filesMentioning } from '../../graph/mentioned-names.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import type { Roots } from '../../graph/support.ts';
import { isPackageFile } from './module-locator.ts';

const MANGLED = /^_[^_]\w*__\w*[^_]_?$/;

const requiredWords = derived(
  ({ dependencies }: Project) => new Set(dependencies.map(({ name }) => name.toLowerCase().split(/[-_.]/)[0]!)),
);

const importedNames = derived(
  ({ files }: Graph) =>
    new Set(
      files.flatMap(({ language, facts }) => (language === 'python' ? facts.imports.map(({ name }) => name) : [])),
    ),
);

/** One underscore before a method marks it for related classes, which may be outside, so that seals nothing. */
export function isSealed(graph: Graph, symbol: SymbolId): boolean {
  const { program } = graph;
  const { name, kind, flags, visibility } = program.definition(symbol);
  if (visibility !== 'private') return false;
  if (flags & DefinitionFlag.Local) return true;
  if (program.parent(symbol) !== NO_SYMBOL) return name.startsWith('__');
  // A module that imports it, or a string that names it, may be offering it to a host.
  if (importedNames(graph).has(name) || filesMentioning(graph).has(name)) return false;
  if (kind !== 'function') return true;
  // A few hosts hide their hooks behind an underscore. They look in a package, or for a name with their own in it.
  const { path, project } = program.fileOf(symbol);
  return !isPackageFile(path) && !(project && name.split('_').some((it) => requiredWords(project).has(it)));
}

/** Outside its class, `__open` of `Vault` goes by `_Vault__open`, be it to call it, to patch it or to override it. */
export function addMangledNames(files: readonly SourceFile[], { program }: Graph, roots: Roots): void {
  const writers = new Map<string, string>();
  for (const { facts, path } of files) {
    for (const text of facts.names.filter((it) => it.includes('__')))
      for (const name of text.split('.')) if (MANGLED.test(name)) writers.set(name, path);
  }
  for (const file of writers.size > 0 ? files : []) {
    for (const symbol of program.symbolsIn(file).filter((it) => program.parent(it) !== NO_SYMBOL)) {
      const { name } = program.definition(symbol);
      const holder = program.definition(program.parent(symbol)).name.replace(/^_+/, '');
      const writer = name.startsWith('__') && writers.get(`_${holder}${name}`);
      if (writer) roots.callBack(symbol, `${writer} has its mangled name`);
      else if (/^_[A-Z]/.test(name) && writers.has(name))
        roots.callBack(symbol, "it overrides a base's private member");
    }
  }
}
