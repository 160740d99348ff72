// Whether a file that was not parsed has a symbol's name, and could use it. If it could not, the name only casts doubt.
import { DefinitionFlag, dialectOf, FileFlag, languageOf } from '@reforge/parser/internal';
import { derived, memoize } from '../base/collections.ts';
import { baseName, folderOf, withoutExtension } from '../base/paths.ts';
import type { Graph } from '../graph/graph.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../graph/resolve/program.ts';
import type { GraphSupport } from '../graph/support.ts';
import { guessesOf } from './guesses.ts';
import { namesakesOf } from './namesakes.ts';

const SCRIPT_OR_CONFIG =
  /\.(?:sh|bash|zsh|ps1|bat|cmd|sql|json|ya?ml|toml|ini|cfg|conf|properties|dockerfile)$|(?:^|\/)(?:(?:Docker|Make)file[^/]*|\.\w+rc|\.env[\w.]*|\.editorconfig)$/;
const NAMES_NO_CODE = /\.(?:s?css|less)$|(?:^|\/)messages(?:_\w+)?\.properties$/;
const HOLDS_NO_SCRIPT = /\.(?:s?css|less|prisma|g(?:raph)?ql|xml|swift|rb|php)$/;
const PAGE_TEMPLATE = /\.(?:html?|jinja2?|j2|txt|md)$/;
const COMMON_WORD = /^[a-z]+$/;
/** How far from a name that of its module or type may stand, in an import or a config's entry. */
const MAX_DISTANCE = 300;

export function isMentioned(graph: Graph, symbol: SymbolId, isBundled = false): boolean {
  return textsNaming(graph, symbol, isBundled).some(
    (path) => !NAMES_NO_CODE.test(path) && couldUse(graph, path, symbol),
  );
}

/** The unparsed files that have the symbol's name. In a bundle, only code can get at what a module exports. */
export function textsNaming(graph: Graph, symbol: SymbolId, isBundled: boolean): readonly string[] {
  const { name } = graph.program.definition(symbol);
  const paths = name === 'default' ? [] : graph.texts.filesWith(name);
  if (!isBundled || !isModuleLevel(graph, symbol)) return paths;
  const support = graph.supportOf(graph.program.fileOf(symbol).language);
  return paths.filter((it) => isKin(support, it) ?? !(isScriptOrConfig(graph, it) || HOLDS_NO_SCRIPT.test(it)));
}

/** Whether a source file is of the family. Undefined for any other file. */
function isKin({ languages }: GraphSupport, path: string): boolean | undefined {
  const dialect = dialectOf(path);
  return dialect && languages.includes(languageOf(dialect));
}

function isScriptOrConfig({ patterns }: Graph, path: string): boolean {
  return SCRIPT_OR_CONFIG.test(path) || patterns.toolWrapper.test(path);
}

export function isModuleLevel({ program }: Graph, symbol: SymbolId): boolean {
  return program.parent(symbol) === NO_SYMBOL && !(program.fileOf(symbol).facts.flags & FileFlag.Global);
}

function couldUse(graph: Graph, path: string, symbol: SymbolId): boolean {
  const { program, evaluator } = graph;
  const home = program.fileOf(symbol);
  const support = graph.supportOf(home.language);
  const isOfFamily = isKin(support, path) ?? false;
  const type = evaluator.holderOf(symbol);
  // A bundle has its own copy of what it imports. It can only call back a method or a page's global.
  if (bundlesOf(graph)(path)) return isOfFamily && (type !== NO_SYMBOL || (home.facts.flags & FileFlag.Global) !== 0);
  if (isOfFamily) return true;
  if (!support.isReachableByName(graph, symbol)) return false;
  const seesOnlyPassed = support.templatesSee === 'passed' && PAGE_TEMPLATE.test(path);
  const { name, kind, flags } = program.definition(symbol);
  const isOvershadowed = namesakesOf(graph).isOvershadowed(symbol);
  if (type === NO_SYMBOL) {
    if (seesOnlyPassed || isOvershadowed) return areNear(graph.texts.read(path), name, moduleName(graph, home));
    const isVague =
      isScriptOrConfig(graph, path) && (kind === 'function' || kind === 'variable') && COMMON_WORD.test(name);
    return !isVague || namesTopLevel(graph, path, symbol);
  }
  // A resource has many a word, and gets at a constant only through its type.
  if (kind === 'field' && flags & DefinitionFlag.Static && !graph.isDynamic(home) && COMMON_WORD.test(name))
    return graph.texts.filesWith(program.definition(type).name).includes(path);
  const isServersPage = PAGE_TEMPLATE.test(path) && support.templatesSee !== 'component';
  const needsReceiver =
    isScriptOrConfig(graph, path) || (isServersPage && isOvershadowed) || (seesOnlyPassed && COMMON_WORD.test(name));
  return kind !== 'method' || !needsReceiver || namesMethod(graph, path, symbol, type);
}

const bundlesOf = derived((graph: Graph) =>
  memoize((path: string) => graph.supports.some(({ bundling }) => bundling?.isOutput(graph, path))),
);

/** The text has the method's type, or has its name after a receiver that could be of that type. */
function namesMethod(graph: Graph, path: string, method: SymbolId, type: SymbolId): boolean {
  const { program, hierarchy, texts } = graph;
  const { name } = program.definition(method);
  const text = graph.texts.read(path);
  const isNamed = (it: string) =>
    namesakesOf(graph).isOvershadowed(method) ? areNear(text, name, it) : texts.filesWith(it).includes(path);
  if (hierarchy.relatives(type).some((it) => isNamed(program.definition(it).name))) return true;
  // A workflow's dotted names are those of its own contexts.
  if (path.startsWith('.github/workflows/') && COMMON_WORD.test(name)) return false;
  return offsetsOf(text, name).some((at) => text[at - 1] === '.' && !guessesOf(graph).isFarReceiver(text, at, method));
}

function areNear(text: string, name: string, qualifier: string): boolean {
  const qualifiers = offsetsOf(text, qualifier);
  return offsetsOf(text, name).some((at) => qualifiers.some((it) => it !== at && Math.abs(it - at) <= MAX_DISTANCE));
}

/** A word such as `build` means a function or a variable only after a qualifier or a key that asks for one, or near its module's name. */
function namesTopLevel(graph: Graph, path: string, symbol: SymbolId): boolean {
  const { name } = graph.program.definition(symbol);
  const text = graph.texts.read(path);
  const askedFor = `(?:\\w[.:#]+|(?:handler|func|entry|target|call|hook|factory|import)[\\w-]*[^\\w\\n]+)${name}\\b`;
  if (new RegExp(`${askedFor}|\\b${name}\\(`, 'i').test(text)) return true;
  const isValue = new RegExp(`\\b${name}\\b(?!["']?\\s*[:=])`).test(text);
  return isValue && graph.texts.filesWith(moduleName(graph, graph.program.fileOf(symbol))).includes(path);
}

export function moduleName({ patterns }: Graph, home: SourceFile): string {
  const stem = withoutExtension(baseName(home.path));
  return patterns.indexStem.test(stem) ? baseName(folderOf(home.path)) : stem;
}

/** Where `word` stands as a whole word. */
function offsetsOf(text: string, word: string): number[] {
  const offsets: number[] = [];
  for (let at = word === '' ? -1 : text.indexOf(word); at >= 0; at = text.indexOf(word, at + word.length))
    if (!/\w/.test(`${text[at - 1] ?? ''}${text[at + word.length] ?? ''}`)) offsets.push(at);
  return offsets;
}
