// Code that reaches files by a computed path, without spelling `require(x)` or `import(x)`.
import { NONE, type Node, ROOT } from '../../syntax/tree.ts';
import { constantValue, loadWhole, textPattern } from './loading.ts';
import type { ScriptWalker } from './walker.ts';

/** A file with none of these is not searched. */
const HINT =
  /require(?![\w(])|\.require\(|Require\(|[jJ]iti|\bFunction\(|_load|System\.|ssrLoad|dirname|readdir|opendir|[sS]tatic\(|sirv|serve\(|walk/;
const LOADER_NAME = /^(?:require|__non_webpack_require__)$/;
const LOADER_MEMBER =
  /^(?:module(?:\.parent)?|require\.main|process\.mainModule|global\w*|window|import\.meta)[?!]?\.require$|^(?:Module\._load|System\.import)$|\.ssrLoadModule$/;
const MAKES_LOADER = /(?:^|\.)(?:createRequire|createJiti|jiti)$|^require\(['"](?:jiti|esm)['"]\)$/;
/** `eval('require')` and `new Function('p', 'return import(p)')` hide a load from a compiler. */
const HIDDEN_LOADER = /^(?:eval|(?:new )?Function)\(.*(?:['"`]require['"`]|\b(?:import|require) ?\(|return require\b)/s;
const LISTS_FOLDER = /(?:^|\.)(?:readdir|opendir)(?:Sync)?$/;
const WALKS_FOLDER = /(?:^|\.)(?:static|serve(?:Static)?|sirv|walk\w*)$/;
const JOINS_PATH = /^(?:path\.)?(?:join|resolve)$/;
/** No callee above is longer, and the text of a long chain is costly. */
const MAX_LENGTH = 200;
const IMPORT_IN_TEXT =
  /(?:\b(?:import|export)\b[^;'"`]{0,300}?\bfrom|\b(?:import|require)\s?\(|\bimport)\s*\\?['"]((?:\$\{[^}]{0,200}\}|[^'"\\\s$]){1,200})\\?['"]/g;

/** Adds an import for each computed load, and a directive `reads GLOB` for the files that are listed or served. */
export function readIndirectLoads(w: ScriptWalker): void {
  const { tree } = w;
  if (!HINT.test(tree.source)) return;
  const loaders: Node[] = [];
  const identifiers: Node[] = [];
  tree.scan(ROOT, (node, type) => {
    if (type === 'identifier' || type === 'shorthand_property_identifier') identifiers.push(node);
    else if (type === 'member_expression' && LOADER_MEMBER.test(shortText(w, node))) loaders.push(node);
    else if (type === 'call_expression' || type === 'new_expression') {
      const callee = shortText(w, tree.firstNamed(node));
      if (MAKES_LOADER.test(callee) || HIDDEN_LOADER.test(shortText(w, node))) loaders.push(node);
      else notePath(w, node, callee);
    }
    return true;
  });
  for (const node of identifiers) if (LOADER_NAME.test(tree.text(node))) loaders.push(node);
  const aliases = new Set(['require']);
  for (const loader of loaders) {
    const alias = followLoader(w, loader);
    if (alias === undefined || aliases.has(alias)) continue;
    aliases.add(alias);
    for (const node of identifiers) if (tree.text(node) === alias) loaders.push(node);
  }
}

/** Adds a directive `writes SPECIFIER` for each import in a string, which may become a module's text. */
export function readImportsInText(w: ScriptWalker, text: string): void {
  if (!/import|export|require/.test(text)) return;
  for (const [, specifier] of text.matchAll(IMPORT_IN_TEXT))
    w.directives.push(`writes ${specifier!.replace(/\$\{[^}]*\}/g, '*')}`);
}

function shortText({ tree }: ScriptWalker, node: Node): string {
  return node !== NONE && tree.end(node) - tree.start(node) <= MAX_LENGTH ? tree.text(node) : '';
}

/** Reads one use of a function that loads modules. Returns the name that it is given there, if any. */
function followLoader(w: ScriptWalker, loader: Node): string | undefined {
  const { tree } = w;
  const node = outermostChoice(w, loader);
  const holder = tree.parent(node);
  const [type, field] = [tree.type(holder), tree.fieldName(node)];
  if (type === 'call_expression') {
    if (tree.text(node) !== 'require') readCall(w, holder);
  } else if (type === 'member_expression') {
    const member = tree.text(tree.field(holder, 'property'));
    if (member === 'import') return followLoader(w, holder);
    if (/^(?:call|apply|bind)$/.test(member)) loadWhole(w, loader, '*');
  } else if (type === 'variable_declarator' || type === 'assignment_expression') {
    if (field !== 'value' && field !== 'right') return undefined;
    const name = tree.firstNamed(holder);
    const isExported = tree.type(tree.parent(tree.parent(holder))) === 'export_statement';
    if (tree.type(name) === 'identifier' && !isExported) return tree.text(name);
    if (tree.type(name) !== 'object_pattern' && !tree.text(name).endsWith('.require')) loadWhole(w, loader, '*');
  } else if (/^(?:arguments|array|object|pair|return_statement|export_\w+)$/.test(type) || field === 'body') {
    loadWhole(w, loader, '*');
  }
  return undefined;
}

/** Looks out through `a ? loader : b` and `a || loader`. */
function outermostChoice(w: ScriptWalker, inner: Node): Node {
  const { tree } = w;
  for (let node = w.wrapping(inner); ; node = w.wrapping(tree.parent(node))) {
    const holder = tree.parent(node);
    const isBranch = tree.type(holder) === 'ternary_expression' && tree.fieldName(node) !== 'condition';
    const operator = tree.type(holder) === 'binary_expression' ? tree.text(tree.field(holder, 'operator')) : '';
    const isOption = operator === '||' || operator === '??' || (operator === '&&' && tree.fieldName(node) === 'right');
    if (!isBranch && !isOption) return node;
  }
}

/** A path that is written out is a string that names its file, and needs no import. */
function readCall(w: ScriptWalker, call: Node): void {
  const pattern = firstPath(w, call);
  if (pattern.includes('*')) loadWhole(w, call, pattern);
}

function firstPath(w: ScriptWalker, call: Node): string {
  const argument = w.tree.firstNamed(w.tree.field(call, 'arguments'));
  return argument === NONE ? '' : textPattern(w, constantValue(w, argument) ?? argument);
}

/** A glob that starts with `/` starts where the program is run. */
function notePath(w: ScriptWalker, call: Node, callee: string): void {
  if (JOINS_PATH.test(callee)) {
    const pattern = shortText(w, call).includes('dirname') ? textPattern(w, call) : '';
    if (/^\..*\*/.test(pattern)) w.directives.push(`reads ${pattern}`);
  } else if (LISTS_FOLDER.test(callee) || WALKS_FOLDER.test(callee)) {
    const written = shortText(w, w.tree.field(call, 'arguments'));
    const folder = /^\(process\.cwd\(\)[,)]/.test(written) ? '/' : firstPath(w, call);
    if (folder === '' || folder.startsWith('*')) return;
    const isFromRun = /^\(['"]/.test(written) || !folder.startsWith('.');
    const below = WALKS_FOLDER.test(callee) || written.includes('recursive') ? '**/*' : '*';
    w.directives.push(`reads ${isFromRun ? '/' : ''}${folder}/${below}`);
  }
}
