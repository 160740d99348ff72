// Modules loaded by an expression: `require`, `import()`, `new URL`, and a bundler's globs.
import { type Expr, UNKNOWN } from '../../facts/expressions.ts';
import { Use } from '../../facts/facts.ts';
import { NONE, type Node } from '../../syntax/tree.ts';
import { widenedGlob } from './globs.ts';
import { FUNCTION_VALUES, type ScriptWalker } from './walker.ts';

const OWN_FOLDER =
  /^(?:\$\{)?(?:__dirname|import\.meta\.dir(?:name)?|(?:path\.)?dirname\((?:__filename|fileURLToPath\(import\.meta\.url\))\)|new URL\(['"]\.\/?['"], import\.meta\.url\))\}?$/;
const LOADS_FOLDER = /^(?:require\.context|import\.meta\.webpackContext)$/;
const SOURCE_FILE = /\.[cm]?[jt]sx?$/;

/** The specifier of a `require` or an `import()`; a part that is computed becomes `*`. */
export function loadedSpecifier(w: ScriptWalker, call: Node): string | undefined {
  const { tree } = w;
  if (tree.type(call) !== 'call_expression') return undefined;
  const callee = tree.field(call, 'function');
  const loads =
    tree.type(callee) === 'import' || (tree.type(callee) === 'identifier' && tree.text(callee) === 'require');
  return loads ? textPattern(w, tree.firstNamed(tree.field(call, 'arguments'))) : undefined;
}

/** Reads a call that loads a module and returns the module; returns undefined for any other call. */
export function readLoad(w: ScriptWalker, call: Node): Expr | undefined {
  const { tree } = w;
  const specifier = loadedSpecifier(w, call);
  if (specifier === undefined) return readGlob(w, call);
  const isRequire = tree.type(tree.field(call, 'function')) !== 'import';
  w.isModule ||= isRequire;
  // An ES module defines its own `require`.
  w.visit(tree.field(call, 'function'));
  const kind = isInType(w, call) ? 'type' : isRequire && w.functionDepth === 0 ? 'runtime' : 'lazy';
  const args = tree.field(call, 'arguments');
  const module = w.addImport(call, {
    specifier: w.literalText(constantValue(w, tree.firstNamed(args)) ?? NONE) ?? specifier,
    kind,
  });
  if (w.literalText(tree.firstNamed(args)) === undefined) w.visit(args);
  if (escapes(w, call)) w.refer(module, call, Use.Value);
  return module;
}

/** `new URL('./worker.js', import.meta.url)` hands a file to whoever will run it. */
export function readUrl(w: ScriptWalker, construction: Node): void {
  const { tree } = w;
  if (tree.text(tree.field(construction, 'constructor')) !== 'URL') return;
  const [target = NONE, base = NONE] = tree.children(tree.field(construction, 'arguments'));
  const file = w.literalText(target) ?? '';
  if (tree.text(base) !== 'import.meta.url' || !SOURCE_FILE.test(file)) return;
  loadWhole(w, construction, /^[./]/.test(file) ? file : `./${file}`);
}

/** The text of a string that is put together at run time, with `*` for each unknown part. */
export function textPattern(w: ScriptWalker, node: Node): string {
  const { tree } = w;
  let pattern = '';
  tree.scan(node, (part, type) => {
    const isSum = type === 'binary_expression' && tree.text(tree.field(part, 'operator')) === '+';
    if (isSum || type === 'string' || type === 'template_string') return true;
    if (type === 'string_fragment' || type === 'escape_sequence') pattern += tree.text(part);
    else if (tree.isNamed(part)) pattern += part === node ? joinedPath(w, part) : placeholder(w, part);
    return false;
  });
  return pattern.replace(/\*+/g, '*');
}

function joinedPath(w: ScriptWalker, call: Node): string {
  const { tree } = w;
  if (!/^(?:path\.)?(?:join|resolve)$/.test(tree.text(tree.field(call, 'function')))) return placeholder(w, call);
  const parts = tree.children(tree.field(call, 'arguments'));
  return parts.map((part) => (tree.type(part) === 'call_expression' ? '*' : textPattern(w, part))).join('/');
}

function placeholder({ tree }: ScriptWalker, node: Node): string {
  return OWN_FOLDER.test(tree.text(node)) ? '.' : '*';
}

/** The value that a name stands for, if a `const` in the nearest block that has the name says so. */
export function constantValue({ tree }: ScriptWalker, node: Node): Node | undefined {
  if (tree.type(node) !== 'identifier') return undefined;
  const name = tree.text(node);
  for (let scope = tree.parent(node); scope !== NONE; scope = tree.parent(scope)) {
    const bound = ['parameters', 'parameter', 'left'].map((field) => tree.text(tree.field(scope, field)));
    if (bound.some((it) => it.includes(name))) return undefined;
    for (const declaration of tree.children(scope).filter((it) => tree.type(it).endsWith('_declaration'))) {
      const declarator = tree.children(declaration).find((it) => tree.text(tree.field(it, 'name')).includes(name));
      if (declarator === undefined) continue;
      const value = tree.field(declarator, 'value');
      const isConstant =
        tree.text(declaration).startsWith('const') && tree.text(tree.field(declarator, 'name')) === name;
      return isConstant && value !== NONE ? value : undefined;
    }
  }
  return undefined;
}

function readGlob(w: ScriptWalker, call: Node): Expr | undefined {
  const { tree } = w;
  const callee = tree.field(call, 'function');
  const isCandidate = tree.type(callee) === 'member_expression' && tree.end(callee) - tree.start(callee) < 28;
  const name = isCandidate ? tree.text(callee) : '';
  const isGlob = name.startsWith('import.meta.glob');
  if (!isGlob && !LOADS_FOLDER.test(name)) return undefined;
  const [first = NONE, second = NONE] = tree.children(tree.field(call, 'arguments'));
  const options = tree.text(second);
  const base = /\bbase:\s*['"]([^'"]+?)\/?['"]/.exec(options)?.[1];
  const query = /\braw\b/.test(options) ? '?raw' : '';
  for (const argument of tree.type(first) === 'array' ? tree.children(first) : [first]) {
    const pattern = w.literalText(argument) ?? textPattern(w, argument);
    if (pattern.startsWith('!')) continue;
    const glob = base && pattern.startsWith('.') ? `${base}/${pattern}` : pattern;
    loadWhole(w, call, isGlob ? widenedGlob(glob) + query : `${pattern.replace(/\/$/, '')}/**`);
  }
  w.visit(tree.field(call, 'arguments'));
  return UNKNOWN;
}

export function loadWhole(w: ScriptWalker, node: Node, specifier: string): void {
  w.refer(w.addImport(node, { specifier, kind: 'lazy' }), node, Use.Value);
}

function isInType({ tree }: ScriptWalker, call: Node): boolean {
  let holder = tree.parent(call);
  while (tree.type(holder) === 'member_expression') holder = tree.parent(holder);
  return /^type_|_type$/.test(tree.type(holder));
}

/** Whether the module goes where its uses cannot be followed. */
function escapes(w: ScriptWalker, call: Node): boolean {
  const { tree } = w;
  let node = w.wrapping(call);
  if (tree.type(tree.parent(node)) === 'await_expression') node = w.wrapping(tree.parent(node));
  const holder = tree.parent(node);
  switch (tree.type(holder)) {
    case 'expression_statement':
      return false;
    case 'variable_declarator':
      return w.isAtTopScope;
    case 'member_expression': {
      const member = tree.text(tree.field(holder, 'property'));
      const callback = tree.firstNamed(tree.field(tree.parent(holder), 'arguments'));
      return (
        member === 'catch' || member === 'finally' || (member === 'then' && !FUNCTION_VALUES.has(tree.type(callback)))
      );
    }
    default:
      return true;
  }
}
