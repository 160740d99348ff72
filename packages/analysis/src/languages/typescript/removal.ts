// What goes with dead code in a script.

import type { Span } from '@reforge/parser/internal';
import { type Excision, type Leaving, otherBindings } from '../../edit/remove/excision.ts';
import { bindingOf } from '../../edit/remove/site.ts';
import { isStillUsed, mayBeEntry, orphansAmong, wordFinder } from '../../edit/remove/uses.ts';
import type { Deletions } from '../../edit/text/deletions.ts';
import type { SourceText } from '../../edit/text/source-text.ts';
import { type Replacement, replaced } from '../../edit/text/spans.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { Removal } from '../contract/removal.ts';
import { MARKUP } from './extensions.ts';
import { fields } from './fields.ts';
import { DECLARATION } from './loading/index.ts';
import type { Package } from './manifests.ts';
import { unexporting } from './unexport.ts';

const MODULE_SYNTAX = /^\s*(?:import|export)\b(?!\s*[(.])/m;
const wordsInPragmas = wordFinder(/@jsx(?:Frag)?\s+[\w$]+/g);

export const removal: Removal = {
  fields,
  exports: unexporting,
  runsDeclarations: () => true,
  orphanedImports,
  keepLoading,
  preamble: /^(?:['"]use \w+['"]|module\.exports\s*=\s*\{)/,
  isWantedAlone: ({ alias, visibility }) => !alias || alias === '_' || !!visibility,
  isExpected: (excision, file) => MARKUP.test(file.path) || mayBeEntry(excision, file),
  isBindingless: (_, text) => /^export\s+(?:type\s+)?\*\s+from/.test(text),
  brokenImports: undefined,
  docBelow: undefined,
  isEmptiedHolder: undefined,
  constantField: undefined,
  ending: emptyExport,
};

function orphanedImports(excision: Excision, file: SourceFile): number[] {
  const source = excision.sourceOf(file);
  // Every JSX tag calls the factory.
  const isFactory = (name: string) =>
    (/^(?:React|h|jsx|Fragment)$/.test(name) || wordsInPragmas(source).has(name)) && !/\.[cm]?ts$/.test(file.path);
  const tags = () => [...source.uncommented.matchAll(/\/>|<\//g)].map((it) => it.index);
  return orphansAmong(
    excision,
    file,
    ({ alias }, named) => (named.length > 0 && isFactory(alias) ? [...named, ...tags()] : named),
    () => isStillUsed(excision, file, 'eval'),
  );
}

function keepLoading(deletions: Deletions, statement: Span, needed: readonly Leaving[]): void {
  const { source } = deletions;
  const text = source.uncommented.slice(statement.start, statement.end);
  const end = text.endsWith(';') ? ';' : '';
  const others = otherBindings(deletions, statement, needed);
  if (!DECLARATION.test(text)) {
    // Where the statement does more, it stays as it is: a name that a module lacks is merely undefined.
    const load =
      /^(?:const|let|var)\s+(?:[\w$]+|\{[^=]*\})\s*=\s*((?:require|await import)\([^()]*\))(?:\.[\w$]+)?;?$/.exec(text);
    if (load && others.length === 0) deletions.rewrite(statement, load[1] + end);
    else if (load) for (const it of needed) deletions.take(bindingOf(it));
    return;
  }
  const module = /(?:\bfrom|\brequire\()\s*((['"]).*?\2(?:\s*(?:with|assert)\s*\{[^}]*\})?)/.exec(text)![1];
  const bare = `import ${module}${end}`;
  const unused = needed.filter((it) => it.why !== 'erased');
  if (others.length === 0 && unused.length === needed.length) {
    deletions.rewrite(statement, bare);
    return;
  }
  for (const it of unused) deletions.take(bindingOf(it));
  const indent = source.indentOf(source.lineAt(statement.start));
  deletions.rewrite({ start: statement.start, end: statement.start }, bare + source.eol + indent);
}

/** The `export {}` that keeps a file a module once it has lost its last import or export. */
function emptyExport(file: SourceFile, source: SourceText, edits: readonly Replacement[]): string | undefined {
  const { text, uncommented, eol } = source;
  if (!isModuleBySyntax(file) || !MODULE_SYNTAX.test(uncommented)) return undefined;
  const rest = replaced(uncommented, edits);
  if (MODULE_SYNTAX.test(rest) || (file.language === 'javascript' && rest.trim() === '')) return undefined;
  return `${replaced(text, edits).trim() === '' ? '' : eol}export {}${usesSemicolons(source) ? ';' : ''}${eol}`;
}

/** Without an import or an export, such a file is a script: its names are global, and its code is not strict. */
function isModuleBySyntax({ path, project }: SourceFile): boolean {
  return (
    /\.[cm]?tsx?$/.test(path) || (/\.jsx?$/.test(path) && (project as Package | undefined)?.data.type !== 'module')
  );
}

/** By the statements that could have one. A member of a type may have one in either style. */
function usesSemicolons(source: SourceText): boolean {
  const statements = source.layout.lists.flatMap((it) => (it.hasCommas || it.kind === 'members' ? [] : it.items));
  const ends = statements.map(({ end }) => source.text[end - 1]).filter((it) => it !== '}');
  return ends.length > 0 ? ends.includes(';') : /;\s*$/m.test(source.uncommented);
}
