// Classes that resources name in a format of their own: service files and ProGuard's rules.
import { groupBy } from '../../base/collections.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import type { LanguageContext, Roots } from '../../graph/support.ts';
import { facadeName } from './jvm-names.ts';
import type { Module } from './modules.ts';

const SERVICE_FILE = /(?:^|\/)META-INF\/services\/[^/]+$/;
const RULES_FILE = /\.pro$|(?:^|\/)(?:proguard|consumer)[\w-]*\.(?:txt|cfg)$/;
/** A rule that keeps classes by their name alone, and whether it keeps all their methods. */
const KEEP_RULE =
  /^\s*-keep(?:,allow(?:optimization|obfuscation)|,includedescriptorclasses)*\s+(?:public |final )*(?:class|interface|enum)\s+([\w.$*]+)[ \t]*(?:\{([^}]*)\}|$)/gm;

export function addResourceRoots({ tree, files }: LanguageContext<Module>, graph: Graph, roots: Roots): void {
  const { program } = graph;
  const paths = tree.paths.filter((path) => SERVICE_FILE.test(path) || RULES_FILE.test(path));
  if (paths.length === 0) return;
  const classes = groupBy(
    files.flatMap((file) => binaryNames(graph, file)),
    ({ name }) => name,
  );
  for (const path of paths) {
    const text = graph.texts.read(path).replace(/#.*/g, '');
    if (SERVICE_FILE.test(path)) {
      for (const { symbol } of text.split(/\s+/).flatMap((name) => classes.get(name) ?? []))
        roots.use(symbol, `${path} lists it`);
      continue;
    }
    for (const [, pattern = '', members = ''] of text.matchAll(KEEP_RULE)) {
      const matcher = classMatcher(pattern);
      const kept = [...classes].flatMap(([name, found]) => (matcher.test(name) ? found : []));
      const keepsMethods = /\*|<methods>/.test(members);
      const symbols = kept.flatMap(({ symbol }) => {
        if (keepsMethods) return [symbol, ...program.children(symbol)];
        return program.definition(symbol).kind === 'function' ? [] : symbol;
      });
      // A pattern keeps whole packages just in case, while a rule for one class shows that something uses it.
      for (const it of symbols) {
        if (!pattern.includes('*')) roots.use(it, `${path} keeps it`);
        else if (program.definition(it).visibility !== 'private') roots.doubt(it, `a pattern in ${path} keeps it`);
      }
    }
  }
}

function classMatcher(pattern: string): RegExp {
  const source = pattern.replace(/\*+|[.$]/g, (part) =>
    part === '*' ? '[^.]*' : part[0] === '*' ? '.*' : `\\${part}`,
  );
  return new RegExp(`^${source}$`);
}

/** Each class under the name that the JVM gives it, and each top-level function under that of its file's class. */
function binaryNames({ program }: Graph, file: SourceFile): { name: string; symbol: SymbolId }[] {
  const { packageName } = file.facts;
  const named = (symbols: readonly SymbolId[], prefix: string): { name: string; symbol: SymbolId }[] =>
    symbols.flatMap((symbol) => {
      const { kind, name } = program.definition(symbol);
      if (kind === 'function') return [{ name: prefix + facadeName(file), symbol }];
      if (kind !== 'class' && kind !== 'interface' && kind !== 'enum') return [];
      return [{ name: prefix + name, symbol }, ...named(program.children(symbol), `${prefix}${name}$`)];
    });
  return named(program.topLevel(file), packageName ? `${packageName}.` : '');
}
