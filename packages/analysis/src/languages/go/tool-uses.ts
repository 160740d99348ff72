// Symbols that are named only where the compiler does not look: in directives, assembly and the linker's flags.
import { forEachWord } from '@reforge/parser/internal';
import { baseName, folderOf } from '../../base/paths.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import type { LanguageContext, Roots } from '../../graph/support.ts';
import type { GoModule } from './modules.ts';

const ASSEMBLY = /\.[sS]$/;
const LINKED_VARIABLE = /-X[ =][^=\n]{1,200}\.(\w+)=/g;

export function markToolUses({ tree, files }: LanguageContext<GoModule>, graph: Graph, roots: Roots): void {
  const use = (symbols: SymbolId[], reason: string) => {
    for (const symbol of symbols) roots.use(symbol, reason);
  };
  for (const file of files) {
    for (const directive of file.facts.directives)
      use(namedByDirective(graph, file, directive), `a directive in ${baseName(file.path)} names it`);
  }
  for (const path of tree.paths.filter((it) => ASSEMBLY.test(it))) {
    const text = graph.texts.read(path);
    // go_asm.h gives assembly a constant as `const_name`, and a struct's offsets as `name_field`.
    use(namedIn(graph, `${text} ${text.replaceAll('_', ' ')}`, folderOf(path)), `${baseName(path)} names it`);
  }
  doubtLinkedVariables(graph, roots);
}

/** `-ldflags "-X main.version=1.0"` sets a variable while linking. */
function doubtLinkedVariables({ texts, program }: Graph, roots: Roots): void {
  for (const path of texts.filesWith('X')) {
    for (const [, name] of texts.read(path).matchAll(LINKED_VARIABLE)) {
      for (const symbol of program.byName.get(name!) ?? []) {
        const isVariable = program.fileOf(symbol).language === 'go' && program.definition(symbol).kind === 'variable';
        if (isVariable) roots.doubt(symbol, `${baseName(path)} sets it while linking`);
      }
    }
  }
}

function namedByDirective(graph: Graph, file: SourceFile, directive: string): SymbolId[] {
  const [verb, local = '', remote = ''] = directive.split(/\s+/);
  if (verb === 'go:build' || verb === '+build' || verb === 'go:embed') return [];
  if (verb !== 'go:linkname') return namedIn(graph, directive, folderOf(file.path));
  // The linker sees unexported names too: `path/to/pkg.name` or `path/to/pkg.(*T).name`.
  const parts = baseName(remote).split('.');
  const isInPackage = (symbol: SymbolId) => {
    const { path, facts } = graph.program.fileOf(symbol);
    return facts.packageName === parts[0] || baseName(folderOf(path)) === parts[0];
  };
  return [
    ...namedIn(graph, local, folderOf(file.path)),
    ...(graph.program.byName.get(parts.at(-1)!) ?? []).filter(isInPackage),
  ];
}

/** What the words of a text could mean: anything in its own folder, and what is exported after a qualifier. */
export function namedIn({ program }: Graph, text: string, folder: string): SymbolId[] {
  const words = new Map<string, boolean>();
  forEachWord(text, (_, start, end) => {
    const word = text.slice(start, end);
    words.set(word, words.get(word) || /[.·]/.test(text.charAt(start - 1)));
  });
  return [...words].flatMap(([word, isQualified]) =>
    (program.byName.get(word) ?? []).filter((symbol) => {
      const { path, language } = program.fileOf(symbol);
      const { kind, visibility } = program.definition(symbol);
      if (language !== 'go' || kind === 'field') return false;
      return folderOf(path) === folder || (isQualified && visibility === 'public');
    }),
  );
}
