// Names by which hosts of many kinds call into a module. Such a host may be set up where no file of the repository shows it.
import { FileFlag, Op } from '@reforge/parser/internal';
import { folderOf } from '../../base/paths.ts';
import { wordSet } from '../../graph/framework-rule.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { Roots } from '../../graph/support.ts';
import { importedBySource, importedFiles } from './imported-files.ts';
import { isPackageFile } from './module-locator.ts';
import { isBuiltinName } from './standard-names.ts';

const ENTRY_NAME =
  /^(?:main|app|application|(?:create|make|get)_app|(?:\w+_)?handler|handle|setup|teardown|(?:un)?register|(?:de)?activate|on_\w+)$/;
/** What a cloud's runtime passes to a function, whatever that is called. */
const EVENT_PARAMETERS = /\(\s*_?(?:(?:event|evt|data)\b[^()]*,\s*_?(?:context|ctx)\b|cloud_event\b|environ\b)/;

/** Python 2, gettext and interactive shells define these, or an annotation lacks their import. */
const NEARLY_BUILTIN =
  wordSet(`unicode basestring long xrange raw_input unichr reload file cmp execfile reduce _ ngettext display
  get_ipython reveal_type Any Dict List Optional Tuple Union`);

export function doubtEntryNames(files: readonly SourceFile[], graph: Graph, roots: Roots): void {
  const { program, texts } = graph;
  const started = new Set(
    files
      .filter((it) => it.facts.flags & FileFlag.RunsCode || importedFiles(graph).has(it))
      .map(({ path }) => folderOf(path)),
  );
  for (const file of files.filter(({ role }) => role === 'source')) {
    const isTop = !importedBySource(graph).has(file) || isPackageFile(file.path);
    const given = importedBySource(graph).has(file) ? undefined : undefinedName(file, graph);
    if (given) roots.doubt(file, `its file uses ${given}, which only a host that runs the file can define`);
    if (!file.project && file.path.includes('/') && !started.has(folderOf(file.path)))
      roots.doubt(file, 'no manifest says what starts the code in its folder');
    const hasEvents = file.facts.names.some((it) => /^_?(?:context|ctx|cloud_event|environ)$/.test(it));
    for (const symbol of isTop || hasEvents ? program.topLevel(file) : []) {
      const { name, kind, start, signatureEnd, visibility } = program.definition(symbol);
      if (visibility !== 'public') continue;
      if (isTop && ENTRY_NAME.test(name)) roots.doubt(symbol, 'hosts look for its name in the modules that they load');
      else if (
        hasEvents &&
        kind === 'function' &&
        EVENT_PARAMETERS.test(texts.read(file.path).slice(start, signatureEnd))
      )
        roots.doubt(symbol, 'it takes what a host passes to a handler');
    }
  }
}

function undefinedName(file: SourceFile, { program }: Graph): string | undefined {
  const { expressions, facts } = file;
  if (facts.gaps.length > 0 || isPackageFile(file.path) || facts.imports.some(({ name }) => name === '*'))
    return undefined;
  const imported = new Set(facts.imports.map(({ alias }) => alias));
  for (let row = 0; row < facts.references.count; row++) {
    const expr = facts.references.expr(row);
    if (expressions.op(expr) !== Op.Name) continue;
    const name = expressions.name(expr);
    if (
      !imported.has(name) &&
      program.topLevel(file, name).length === 0 &&
      !isBuiltinName(name) &&
      !NEARLY_BUILTIN.has(name)
    )
      return name;
  }
  return undefined;
}
