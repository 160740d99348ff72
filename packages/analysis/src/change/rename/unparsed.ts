// Finds the old name in templates, configs and scripts, where it could mean the symbol.
import { dialectOf, FileFlag, isPlainWord, languageOf } from '@reforge/parser';
import escapeRegExp from 'escape-string-regexp';
import { baseName, withoutExtension } from '../../base/paths.ts';
import { isTypeKind, NO_SYMBOL } from '../../graph/resolve/program.ts';
import { supportOf } from '../../languages/index.ts';
import { isMentioned } from '../../liveness/text-mentions.ts';
import { hasNamesakes, mayBeShown, type Rename } from './rename.ts';
import { qualifiersOf } from './strings.ts';

const TEMPLATE =
  /\.(?:x?html?|jinja2?|j2|tmpl|tpl|gohtml|gotmpl|jsp|ftlh?|vm|hbs|handlebars|mustache|ejs|njk|liquid|twig|txt|md)$/;
/** What opens a part of a template that is evaluated, and has not been closed. */
const IN_CODE = /(?:\{[{%]|[$*]\{)[^}]*$|<%(?:[^%]|%[^>])*$|(?:[([*:@]|\bv-|\bx-|\bon)[\w.:()[\]-]+="[^"]*$/;
/** What stands before a name that is looked up: `module.`, `Type#`, `{{ .`, `${`, `method="` or `name=".`. */
const QUALIFIER = /(?:\w[.:#]+|\{\{[^}\n]*|[$#*]\{|=["']\.?)$/;
const CONFIG = /\.(?:ya?ml|toml|json|cfg|ini|sh)$|file$/;
const NAMES_NO_CODE = /\.(?:s?css|less)$|(?:^|\/)messages(?:_\w+)?\.properties$/;
/** Files that are read when the program is built or started, and so must say what the code says. */
const LOADS_BY_PATH =
  /\.(?:xml|properties|toml|cfg|ini|pro|imports|factories|MF)$|(?:^|\/)(?:Proc|Docker)file$|META-INF\/services\//;
const REACH = 300;

export function noteUnparsedFiles(rename: Rename, isExposed: boolean): void {
  const { subject, draft } = rename;
  const { graph, family, name } = subject;
  const { program } = graph;
  const home = program.fileOf([...family][0]!);
  const { isDynamic } = graph.evaluator.resolverOf(home).semantics;
  const isUsable = isExposed || [...family].some((symbol) => isMentioned(graph, symbol));
  const word = new RegExp(`(?<![\\w$/-])${escapeRegExp(name)}(?![\\w$-])`, 'g');
  const qualifiers = [...new Set([...family].flatMap((it) => qualifiersOf(rename, it).slice(-1)))];
  const isShared = hasNamesakes(subject);
  const isService = (path: string) =>
    path.includes('META-INF/services/') && baseName(path) === `${home.facts.packageName}.${name}`;
  for (const path of home.family === 'jvm' ? graph.tree.paths.filter(isService) : [])
    draft.doubt(path, 0, 'exposed', 'the service loader finds this file by the name');
  for (const path of graph.texts.filesWith(name).filter((it) => !NAMES_NO_CODE.test(it))) {
    const text = graph.texts.read(path);
    const namesOwner = () => qualifiers.some((it) => it !== name && text.includes(it));
    const couldMean = (offset: number) => {
      const before = text.slice(Math.max(offset - REACH, 0), offset);
      if (TEMPLATE.test(path))
        return (
          (isExposed || !subject.isMember || home.family !== 'go' || mayBeShown(rename)) &&
          isInTemplate(rename, text, offset, before, isExposed)
        );
      const dialect = dialectOf(path);
      if (!isUsable || dialect) return isUsable && supportOf(home.language).languages.includes(languageOf(dialect!));
      if (home.family === 'jvm' && !subject.isMember && !/[.$"'<]$/.test(before)) return false;
      // A config, or any text beside a compiled language, uses a common word for its own ends.
      if (isPlainWord(name) && (!isDynamic || CONFIG.test(path)) && !QUALIFIER.test(before)) return false;
      return !subject.isMember || !isShared || namesOwner();
    };
    const offsets = [...text.matchAll(word)].map(({ index }) => index);
    const certain = offsets.filter((it) => isFullName(rename, path, text.slice(Math.max(it - REACH, 0), it)));
    for (const offset of certain) draft.replace(path, offset, offset + name.length, subject.newName);
    const found = offsets.find((it) => !certain.includes(it) && couldMean(it));
    const what = TEMPLATE.test(path) ? 'a template' : 'a file that is not parsed';
    if (found !== undefined)
      draft.doubt(path, found, TEMPLATE.test(path) ? 'lookup' : 'text', `${what} holds the name`);
  }
}

/** Whether the name ends a path that can only lead to the symbol: a class with its package, or an entry point. */
function isFullName({ subject }: Rename, path: string, before: string): boolean {
  const { graph } = subject;
  const { program } = graph;
  return subject.some(({ kind }, symbol) => {
    const home = program.fileOf(symbol);
    if (program.parent(symbol) !== NO_SYMBOL || !LOADS_BY_PATH.test(path)) return false;
    const [written = ''] = /[\w.]*[.:]$/.exec(before) ?? [];
    if (home.language === 'python') {
      const module = `/${written.slice(0, -1).replaceAll('.', '/')}`;
      return written.endsWith(':') && `/${withoutExtension(home.path)}`.endsWith(module) && !subject.hasRivals;
    }
    if (home.family !== 'jvm' || !isTypeKind(kind) || home.facts.packageName === '') return false;
    // Android puts the application's package before a name that starts with a dot.
    const isRelative = /android:name="[\w.]*$/.test(before) && written.startsWith('.') && !subject.hasRivals;
    return written === `${home.facts.packageName}.` || (isRelative && `.${home.facts.packageName}.`.endsWith(written));
  });
}

/** A template sees the members of what it is given, a page's scripts, and functions that are registered for it. */
function isInTemplate({ subject }: Rename, text: string, offset: number, before: string, isExposed: boolean): boolean {
  const { graph, name } = subject;
  const { program } = graph;
  const isInScript = text.lastIndexOf('<script', offset) > text.lastIndexOf('</script', offset);
  const isInCode = IN_CODE.test(before);
  return subject.some(({ kind, decorators, visibility }, symbol) => {
    const { language, family, facts } = program.fileOf(symbol);
    const isTopLevel = graph.evaluator.holderOf(symbol) === NO_SYMBOL;
    if (family === 'javascript') {
      const isGlobal = (facts.flags & FileFlag.Global) !== 0;
      if (isInScript) return subject.isMember ? before.endsWith('.') : visibility !== 'private' || isGlobal;
      return isInCode && (!isTopLevel || isGlobal);
    }
    if (language === 'go') return isInCode && subject.isMember && /^\p{Lu}/u.test(name) && before.endsWith('.');
    if (family === 'jvm' && isTopLevel) return before.endsWith(`${facts.packageName}.`);
    const isCalled = before.endsWith('.') || text[offset + name.length] === '(';
    if (family === 'jvm') return isInCode && (kind === 'method' ? isCalled : visibility !== 'private' || isExposed);
    // Rust's templates are compiled with a struct's fields in scope, and Python's see a dictionary.
    if (!isTopLevel) return isInCode && (before.endsWith('.') || language === 'rust' || isExposed);
    return (
      isInCode &&
      (kind === 'function' && decorators.length > 0
        ? !/\w\.$/.test(before) || /["'][\w.]*$/.test(before)
        : language === 'rust')
    );
  });
}
