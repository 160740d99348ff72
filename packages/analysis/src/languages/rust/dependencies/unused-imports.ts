// Private `use` declarations that no code, trait method, macro or child module needs.
import { closure, derived, memoizeIn } from '../../../base/collections.ts';
import { baseName } from '../../../base/paths.ts';
import { type Binding, unnamedImports, wordPattern } from '../../../edit/import-uses.ts';
import { bindingOf, importsOf } from '../../../edit/remove/site.ts';
import type { Graph } from '../../../graph/graph.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import { symbolsOf } from '../../../graph/resolve/values.ts';
import type { ImportedName } from '../../contract/dependencies.ts';
import { macroCallsIn } from '../macro-calls.ts';
import type { Package } from '../manifests.ts';
import { loadsFile } from '../scope.ts';
import { KNOWN_METHODS, OWN_METHODS } from '../trait-uses.ts';

/** What the macros of these write needs nothing in scope. */
const HYGIENIC =
  /^(?:std|core|alloc|serde\w*|log|tracing|anyhow|eyre|thiserror|tokio|clap|async[-_]trait|lazy_static|sqlx|tauri|pretty_assertions|strum\w*)$/;
const STANDARD_TYPES = /^(?:std|core|alloc)::/;
const STANDARD_TYPE_NAMES =
  /^(?:Cow|Pin|Poll|Ordering|Atomic\w+|PhantomData|Buf(?:Reader|Writer)|Cursor|ErrorKind|Formatter|Range\w*|NonZero\w*|Infallible)$/;
const NO_USE = /^[ \t]*(?:use\s[^;]*;|\/\/(?![/!]).*)/gm;

export function unusedImports(graph: Graph, file: SourceFile): ImportedName[] {
  const unnamed = unnamedImports(file).filter(
    ({ alias, visibility, specifier }) => !visibility && !alias.startsWith('_') && !/^(?:extern|mod) /.test(specifier),
  );
  if (unnamed.length === 0) return [];
  const text = graph.texts.read(file.path);
  if (/\b(?:allow|expect)\([^)]*\bunused(?:_imports)?\b|\binclude(?:_proto)?!/.test(text)) return [];
  if (importsOf(graph, file).some((it) => bindingOf(it).specifier.startsWith('include'))) return [];
  const own = text.replace(NO_USE, '');
  const unused = unnamed.filter((it) => {
    const isWritten = wordPattern(it.alias);
    if (isWritten.test(own) || file.facts.imports.some(({ name, start }) => name === it.alias && start !== it.start))
      return false;
    const others = [macroBodies(graph), ...childTexts(graph, file, it.alias)];
    return !others.some((code) => isWritten.test(code)) && !mayLendMethods(graph, file, it, [own, ...others]);
  });
  const isHygienic = () => macroCallsIn(graph, [file]).every(({ crates }) => crates.every((it) => HYGIENIC.test(it)));
  return unused.length > 0 && isHygienic() ? unused.map(({ index, alias }) => ({ index, name: alias })) : [];
}

/** A name in a macro means whatever is in scope where the macro is called. */
const macroBodies = derived(({ files, texts }: Graph) =>
  files
    .filter(({ language }) => language === 'rust')
    .flatMap(({ path, facts, project }) =>
      (project as Package | undefined)?.isProcMacro
        ? texts.read(path)
        : facts.definitions.flatMap(({ kind, start, end }) =>
            kind === 'macro' ? texts.read(path).slice(start, end) : [],
          ),
    )
    .join('\n'),
);

/** The modules below may take a private import by its path, or with a glob. */
function childTexts(graph: Graph, home: SourceFile, name: string): string[] {
  const below = closure([home], (file) =>
    graph
      .importTargets(file)
      .flatMap((it, at) => (it.kind === 'files' && loadsFile(file.facts.imports[at]!) ? it.files : [])),
  );
  const byPath = new RegExp(
    String.raw`\b(?:super|crate|${baseName(home.path.replace(/(?:\/mod)?\.rs$/, ''))})::(?:\{[^;]*)?(?:\*|\b${name}\b)`,
  );
  return [...below].flatMap((file) => {
    const text = file === home ? '' : graph.texts.read(file.path);
    return byPath.test(text) || (text && file.facts.imports.some((it) => it.name === '*')) ? text : [];
  });
}

/** A trait must be in scope for its methods to be called, although no call names it. */
function mayLendMethods(graph: Graph, file: SourceFile, binding: Binding, code: readonly string[]): boolean {
  const { program } = graph;
  const { index, specifier } = binding;
  const name = binding.name || binding.alias;
  const calls = (isMethod: (word: string) => boolean) => code.some((text) => text.match(/\w+/g)?.some(isMethod));
  const own = symbolsOf(graph.importValue(file, index)).filter((it) => program.fileOf(it).role !== 'prelude');
  if (own.length > 0) {
    const traits = own.filter((it) => program.definition(it).kind === 'interface');
    // Macros may declare its methods.
    return traits.some(
      (it) => program.children(it).length === 0 || calls((word) => program.children(it, word).length > 0),
    );
  }
  if (!/^[A-Z]/.test(name) || /^[A-Z\d]+_[A-Z\d_]+$/.test(name)) return false;
  if (STANDARD_TYPES.test(specifier)) {
    if (Object.hasOwn(KNOWN_METHODS, name)) return calls((word) => KNOWN_METHODS[name]!.test(word));
    if (STANDARD_TYPE_NAMES.test(name) || (OWN_METHODS.test(specifier) && !/^To|^Termination$|Ext$/.test(name)))
      return false;
  }
  if (/^serde$/.test(specifier) && Object.hasOwn(KNOWN_METHODS, name))
    return calls((word) => KNOWN_METHODS[name]!.test(word));
  return !isSeenAsType(graph, `${specifier}::${name}`);
}

/** Whether another file that imports the path uses it where only a type can stand. */
const isSeenAsType = memoizeIn(({ files, texts }: Graph, path: string) => {
  const name = path.slice(path.lastIndexOf(':') + 1);
  const asType = new RegExp(String.raw`(?:-> |[(,]\s*[a-z_]+: &?)${name}\b(?!::)`);
  return files.some(
    ({ facts, path: at }) =>
      facts.imports.some((it) => it.alias === name && `${it.specifier}::${it.name}` === path) &&
      asType.test(texts.read(at)),
  );
});
