// Imports of a Python module that neither it nor anything else uses.
import { DefinitionFlag, FileFlag, TOP_LEVEL } from '@reforge/parser/internal';
import { closure } from '../../../base/collections.ts';
import {
  type Binding,
  enclosingLines,
  remarksOn,
  staysImported,
  unnamedImports,
  wordPattern,
} from '../../../edit/import-uses.ts';
import { bindingOf, importsOf } from '../../../edit/remove/site.ts';
import { namesIn } from '../../../edit/remove/uses.ts';
import type { Graph } from '../../../graph/graph.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import { symbolsOf } from '../../../graph/resolve/values.ts';
import type { ImportedName } from '../../contract/dependencies.ts';
import { loading } from '../loading/index.ts';
import { isPackageFile } from '../module-locator.ts';
import { FOR_TOOLS } from '../removal/index.ts';
import { isFoundByName, isReachedThroughModule } from '../removal/passed-on.ts';
import { isStandardModule } from '../standard-names.ts';

const SILENCED =
  /# *noqa\b(?!:)|\bF(?:4|40|401)\b|unused-import|W0611|[uU]nusedImport|PyUnresolvedReferences|pyflakes/i;
const FILE_SILENCED =
  /^# *(?:(?:flake8|ruff): *noqa(?!:)|(?:flake8|ruff|pylint|pyright):.*(?:F401|unused-?import|W0611))/im;
/** These see every name of the module. */
const REFLECTIVE = ['globals', 'locals', 'vars', 'eval', 'exec'];
/** An ORM or a web framework knows the classes and handlers of whatever modules are loaded by then. */
const NEEDS_LOADED = /\b(?:metadata|create_all|__subclasses__|configure_mappers|generate_mapping|Migrate)\b/;

export function unusedImports(graph: Graph, file: SourceFile): ImportedName[] {
  const { path, facts } = file;
  if (isPackageFile(path) || path.endsWith('.pyi') || facts.exports.some(({ name }) => name === '*')) return [];
  const unnamed = unnamedImports(file);
  if (unnamed.length === 0 || REFLECTIVE.some((it) => namesIn(file).names.has(it))) return [];
  const text = graph.texts.read(path);
  // A module of nothing but imports is there to pass them on.
  const isHub = facts.definitions.length === 0 && !(facts.flags & FileFlag.RunsCode);
  if (isHub || FILE_SILENCED.test(text)) return [];
  const forTools = text.match(FOR_TOOLS)?.join('\n') ?? '';
  const isWanted = (it: Binding) =>
    /^(\w+) as \1$/.test(text.slice(it.start, it.end)) ||
    // Python itself, or a tool, reads a name such as `__all__` or `__version__`.
    /^__\w+__$/.test(it.alias) ||
    SILENCED.test(remarksOn(graph, file, it.start)) ||
    // It may be there to see whether it raises.
    enclosingLines(graph, file, it.start).some((line) => /^(?:try|except|with)\b/.test(line)) ||
    wordPattern(it.alias).test(forTools) ||
    isInQuotedType(text, it.alias) ||
    isFoundByName(graph, file, text, it.index) ||
    mayBeForEffect(graph, file, it, unnamed) ||
    isTakenByOthers(graph, file, it.alias) ||
    isReachedThroughModule(graph, file, it.alias);
  return unnamed.filter((it) => !isWanted(it)).map(({ index, alias }) => ({ index, name: alias }));
}

/** The parser reads the strings of annotations, but a library may take a type in quotes anywhere. */
function isInQuotedType(text: string, name: string): boolean {
  return /^[A-Z]/.test(name) && new RegExp(String.raw`[[(,=]\s*["'](?:[\w.]+\[|[\w.]+ \| )*${name}["'.[\]]`).test(text);
}

export function isTakenByOthers(graph: Graph, home: SourceFile, name: string): boolean {
  const starring = (file: SourceFile) =>
    importsOf(graph, file).flatMap((it) => (bindingOf(it).name === '*' ? it.file : []));
  return [...closure([home], starring)].some(
    (file) =>
      (file !== home && file.facts.names.includes(name)) ||
      importsOf(graph, file).some((it) => bindingOf(it).name === name),
  );
}

function mayBeForEffect(graph: Graph, file: SourceFile, binding: Binding, unnamed: readonly Binding[]): boolean {
  const { index, name, kind, specifier } = binding;
  if (kind === 'type') return false;
  const target = graph.importTargets(file)[index]!;
  const isSymbol = symbolsOf(graph.importValue(file, index)).length > 0;
  const stays = staysImported(file, binding, unnamed);
  if (target.kind !== 'files') {
    if (name === 'Axes3D' || /^encodings\b/.test(specifier)) return true;
    const mayBeModule = name === '' || (/^[a-z]/.test(name) && !stays);
    const isOwn = target.kind !== 'external' && !isStandardModule(specifier);
    return mayBeModule && (isOwn || loading.outsideEffects(graph, file, index).length > 0);
  }
  if (isSymbol && stays) return false;
  const loaded = target.files.filter(registers);
  if (!isSymbol) return loaded.length > 0 || target.files.some(({ path }) => isPackageFile(path));
  return (
    (loaded.length > 0 && NEEDS_LOADED.test(graph.texts.read(file.path))) ||
    loaded.some((it) => it.facts.flags & FileFlag.RunsCode || importsOf(graph, it).every((user) => user.file === file))
  );
}

function registers({ facts, expressions }: SourceFile): boolean {
  return (
    !!(facts.flags & FileFlag.RunsCode) ||
    facts.definitions.some(
      ({ parent, flags, decorators, supertypes }) =>
        parent === TOP_LEVEL &&
        (flags & DefinitionFlag.Effect || decorators.length > 0 || expressions.items(supertypes).length > 0),
    )
  );
}
