// Calls that mean more than a call: names computed at run time, modules loaded by name, casts and type tests.

import { type Expr, NOTHING, Op, OUTSIDE, UNKNOWN } from '../../facts/expressions.ts';
import { TOP_LEVEL, Use } from '../../facts/facts.ts';
import { Mentions } from '../../facts/tables.ts';
import { isPlainWord } from '../../facts/words.ts';
import { NONE, type Node } from '../../syntax/tree.ts';
import { textPattern } from './text-patterns.ts';
import { readType } from './types.ts';
import type { PythonWalker } from './walker.ts';

/** Reads the call's arguments and returns its value, or returns undefined and reads nothing. */
type SpecialCall = (w: PythonWalker, call: Node, args: Node[]) => Expr | undefined;

const BUILTIN_CALLS = new Map<string, SpecialCall>([
  ['super', (w, _, args) => readRest(w, args, w.build.super(w.frame?.holder?.self ?? UNKNOWN))],
  ['type', (w, _, args) => (args.length === 1 ? w.visit(args[0]!) : undefined)],
  ['isinstance', readTypeTest],
  ['issubclass', readTypeTest],
  ['getattr', readAttributeAccess],
  ['hasattr', readAttributeAccess],
  ['setattr', readAttributeWrite],
  ['delattr', readAttributeWrite],
  ['dir', readListing],
  ['vars', readListing],
  ['globals', readScope],
  ['locals', readScope],
  ['eval', readEvaluation],
  ['exec', readEvaluation],
  ['__import__', readModuleLoad],
]);

/** By the last part of the name, since these are imported in many ways. */
const LIBRARY_CALLS = new Map<string, SpecialCall>([
  ['cast', readCast],
  ['getmembers', readListing],
  ['import_module', readModuleLoad],
  ['spec_from_file_location', readFileLoad],
  ['SourceFileLoader', readFileLoad],
  ['load_source', readFileLoad],
  ['run_path', readFileLoad],
  // `monkeypatch.setattr` and `patch.object`.
  ['setattr', readAttributeWrite],
  ['object', readAttributeWrite],
  // A logger is named after a module, but loads none.
  ['getLogger', (w, _, args) => (w.literalText(args[0] ?? NONE) === undefined ? undefined : OUTSIDE)],
]);

export function readSpecialCall(w: PythonWalker, call: Node, callee: Expr, args: Node[]): Expr | undefined {
  const { build } = w;
  const op = build.op(callee);
  const name = op === Op.Name || op === Op.Member ? build.names[build.operand(callee, op === Op.Name ? 0 : 1)]! : '';
  const builtin = op === Op.Name ? BUILTIN_CALLS.get(name) : undefined;
  return (builtin ?? LIBRARY_CALLS.get(op === Op.Import ? w.lastName(call) : name))?.(w, call, args);
}

/** `sys.modules[__name__]` is the module itself. */
export function readSpecialSubscript(w: PythonWalker, node: Node, index: Node): Expr | undefined {
  if (w.lastName(node) !== 'modules' || w.tree.text(index) !== '__name__') return undefined;
  noteScopeRead(w, node, '*');
  return UNKNOWN;
}

/** Call after the walk: a computed name reaches what the module imports, too. */
export function referToImportsInScope(w: PythonWalker): void {
  const reads = new Map(w.scopeReads.map((read) => [`${read.owner} ${read.prefix} ${read.suffix}`, read]));
  for (const { offset, owner, prefix, suffix } of reads.values()) {
    w.imports.forEach(({ name, alias, owner: holder }, index) => {
      const fits = alias !== '' && alias.startsWith(prefix) && alias.endsWith(suffix);
      if (holder !== TOP_LEVEL || name === '' || !(fits || name === '*')) return;
      const imported = w.build.import(index);
      w.within(owner, () =>
        w.referAt(name === '*' ? w.build.computed(imported, prefix, suffix) : imported, offset, Use.Value),
      );
    });
  }
}

/** Call after the walk: a module's `__getattr__` looks its names up in tables of strings. */
export function mentionLazyAttributes(w: PythonWalker): void {
  if (!w.definitions.some(({ name, parent }) => name === '__getattr__' && parent === TOP_LEVEL)) return;
  const mentions = new Mentions(w.strings.mentions.view(), w.build.names);
  for (let row = 0; row < mentions.count; row++) {
    const word = mentions.text(row);
    if (isPlainWord(word)) w.mentionAttribute(word, mentions.offset(row), mentions.owner(row));
  }
}

function readRest(w: PythonWalker, args: Node[], result: Expr): Expr {
  for (const argument of args) w.visit(argument);
  return result;
}

function affixes(pattern: string): [prefix: string, suffix: string] {
  const parts = pattern.split('*');
  return [parts[0]!, parts.length > 1 ? parts.at(-1)! : ''];
}

/** A module that is only looked into does not escape. */
function readQualifier(w: PythonWalker, node: Node): Expr {
  const { tree, build } = w;
  if (tree.type(node) === 'identifier')
    return w.traced(node, w.readName(w.name(node), tree.start(node), Use.Qualifier));
  if (tree.type(node) !== 'attribute' || w.lastName(node) === '__class__') return w.visit(node);
  const name = tree.after(node) - 1;
  return w.traced(node, w.refer(build.member(w.visit(node + 1), w.name(name)), name, Use.Qualifier));
}

function readAttributeAccess(w: PythonWalker, call: Node, [objectNode, key, ...rest]: Node[]): Expr | undefined {
  if (objectNode === undefined || key === undefined) return undefined;
  const { tree, build } = w;
  const object = readQualifier(w, objectNode);
  readKey(w, key);
  readRest(w, rest, UNKNOWN);
  const literal = w.literalText(key);
  if (literal !== undefined) return build.union(build.implied(object, literal), UNKNOWN);
  const isCalled = tree.type(tree.parent(call)) === 'call';
  const member = build.computed(object === NOTHING ? UNKNOWN : object, ...affixes(textPattern(w, key)));
  return w.refer(member, key, isCalled ? Use.Call : Use.Value);
}

function readAttributeWrite(w: PythonWalker, _: Node, [object = NONE, key = NONE, ...rest]: Node[]): Expr | undefined {
  if (w.literalText(key) === undefined) return undefined;
  readQualifier(w, object);
  readKey(w, key);
  return readRest(w, rest, UNKNOWN);
}

function readKey(w: PythonWalker, key: Node): void {
  const literal = w.literalText(key);
  if (literal === undefined) w.visit(key);
  else w.mentionAttribute(literal, w.contentStart(key));
}

function readListing(w: PythonWalker, call: Node, args: Node[]): Expr {
  const [objectNode, ...rest] = args;
  if (objectNode === undefined) return readScope(w, call);
  const object = w.visit(objectNode);
  const listsFields = w.lastName(call) === 'vars' && w.name(objectNode) === w.frame?.selfName;
  if (!listsFields) w.refer(w.build.computed(object === NOTHING ? UNKNOWN : object), objectNode, Use.Value);
  return readRest(w, rest, UNKNOWN);
}

/** `globals()` and `locals()`, narrowed by the key if one follows at once. */
function readScope(w: PythonWalker, call: Node): Expr {
  const { tree } = w;
  if (w.lastName(call) !== 'globals' && !w.isAtModuleLevel) {
    const use = { offset: tree.start(call), owner: w.owner, use: Use.Value };
    for (const symbol of w.frame?.symbols.values() ?? []) symbol.uses.push(use);
    if (w.classBody) w.refer(w.build.computed(w.classBody.self), call, Use.Value);
    return UNKNOWN;
  }
  const holder = tree.parent(call);
  const method = tree.type(holder) === 'attribute' ? w.lastName(holder) : '';
  const isWritten = method === 'update' || (tree.type(holder) === 'subscript' && tree.fieldName(holder) === 'left');
  const key =
    method === 'get' ? tree.firstNamed(tree.field(tree.parent(holder), 'arguments')) : tree.field(holder, 'subscript');
  if (!isWritten) noteScopeRead(w, call, key === NONE || key === call ? '*' : textPattern(w, key));
  return UNKNOWN;
}

function readEvaluation(w: PythonWalker, call: Node, args: Node[]): undefined {
  // Code that is given a scope of its own cannot see this one.
  if (args.length === 1) noteScopeRead(w, call, /^\w*/.exec(textPattern(w, args[0]!))![0]);
}

function noteScopeRead(w: PythonWalker, node: Node, pattern: string): void {
  const [prefix, suffix] = affixes(pattern);
  w.refer(w.build.computed(NOTHING, prefix, suffix), node, Use.Value);
  w.scopeReads.push({ offset: w.tree.start(node), owner: w.owner, prefix, suffix });
}

function readModuleLoad(w: PythonWalker, call: Node, args: Node[]): Expr | undefined {
  const { tree } = w;
  const [name, anchor = NONE] = args.map((it) => (tree.type(it) === 'keyword_argument' ? tree.field(it, 'value') : it));
  if (name === undefined) return undefined;
  const written = textPattern(w, name);
  const base = written.startsWith('.') && anchor !== NONE ? textPattern(w, anchor) : '.';
  const specifier = base === '.' ? written : base + written;
  const module = w.addImport(call, { specifier, kind: 'lazy' });
  const isUnused = tree.type(tree.parent(call)) === 'expression_statement';
  if (!isUnused && tree.type(tree.parent(call)) !== 'attribute') w.refer(module, call, Use.Value);
  return readRest(w, w.literalText(name) === undefined ? args : args.slice(1), module);
}

/** Any module could be the one. */
function readFileLoad(w: PythonWalker, call: Node): undefined {
  w.addImport(call, { specifier: '*', kind: 'lazy' });
}

/** SQLAlchemy has a `cast` too, which takes its arguments the other way round. */
function readCast(w: PythonWalker, call: Node, [type, value, ...rest]: Node[]): Expr | undefined {
  if (type === undefined || value === undefined || rest.length > 0) return undefined;
  const isTyping = /^(?:(?:t|typing|typing_extensions)\.)?cast$/.test(w.tree.text(call + 1));
  if (!isTyping || w.imports.some(({ alias, specifier }) => alias === 'cast' && !specifier.startsWith('typing')))
    return undefined;
  const asserted = readType(w, type);
  const actual = w.visit(value);
  return asserted === UNKNOWN ? w.build.union(UNKNOWN, actual) : asserted;
}

function readTypeTest(w: PythonWalker, _: Node, [subject = NONE, types = NONE, ...rest]: Node[]): Expr {
  const { tree, build } = w;
  w.visit(subject);
  const tested = (tree.type(types) === 'tuple' ? w.parts(types) : [types]).map((it) => w.visit(it));
  if (tree.type(subject) === 'identifier')
    w.locals.narrow(w.name(subject), build.unionOf(tested.map((type) => build.instance(type))));
  return readRest(w, rest, OUTSIDE);
}
