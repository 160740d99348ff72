// Macro calls, `macro_rules!` bodies and attributes' arguments: what their tokens are taken for.
import type { Handlers } from '../../extract/walker.ts';
import { type Expr, NOTHING, UNKNOWN, Want } from '../../facts/expressions.ts';
import { Use } from '../../facts/facts.ts';
import { NONE, type Node } from '../../syntax/tree.ts';
import { isInAttribute, readCodeInString } from './attribute-strings.ts';
import { type Reading, TokenReader } from './token-reader.ts';
import { readPath } from './types.ts';
import { importIncluded } from './uses.ts';
import { isCapital, type RustWalker } from './walker.ts';

/** Their arguments are expressions and patterns, in which a name means what it says. */
const PLAIN =
  /^(?:(?:debug_)?assert(?:_eq|_ne|_matches)?|e?print(?:ln)?|write(?:ln)?|format(?:_args|_to|_err)?|panic|unreachable|todo|unimplemented|vec|matches|dbg|concat|trace|debug|info|warn|error|bail|anyhow|ensure|json|try)$/;
const TEMPLATE = /^(?:parse_)?quote(?:_spanned)?$/;
const DIVERGES = /^(?:panic|unreachable|todo|unimplemented|bail)$/;
const FORMAT_ARGUMENT = /(?<=\{)\w+(?=[:}])|\w+(?=\$)/g;

export const macroHandlers: Handlers<RustWalker> = {
  macro_invocation(w, node) {
    const { tree } = w;
    const path = tree.field(node, 'macro');
    readPath(w, path, Want.Macro, Use.Call);
    return readMacroCall(w, w.identifier(tree.after(path) - 1), tree.child(node, 'token_tree'));
  },
};

export function readMacroRules(w: RustWalker, definition: Node): void {
  const { tree } = w;
  w.withSelf(UNKNOWN, () => {
    for (const rule of tree.children(definition, 'macro_rule'))
      readerFor(w, 'template').read(tree.field(rule, 'right'));
  });
}

export function readAttributeTokens(w: RustWalker, tokens: Node): void {
  const readText = (literal: Node) => {
    readCodeInString(w, literal, stringText(w, literal));
    return readFormatString(w, literal);
  };
  new TokenReader(w, 'plain', { readText, readMacro: (name, args) => readMacroCall(w, name, args) }).read(tokens);
}

/** The tokens between the commas of a group. */
export function splitTokens({ tree }: Pick<RustWalker, 'tree'>, group: Node): Node[][] {
  const parts: Node[][] = [[]];
  for (let token = group + 2; token < tree.after(group) - 1; token = tree.after(token)) {
    if (tree.type(token) === ',') parts.push([]);
    else if (!tree.isComment(token)) parts.at(-1)!.push(token);
  }
  return parts;
}

/** Without its quotes; empty for any other node. */
function stringText({ tree }: RustWalker, literal: Node): string {
  const parts = tree.type(literal).endsWith('string_literal') ? tree.children(literal) : [];
  return tree.source.slice(tree.start(parts[0] ?? NONE), tree.end(parts.at(-1) ?? NONE));
}

export function readString(w: RustWalker, literal: Node): Expr {
  const text = stringText(w, literal);
  if (text) w.noteString(text, w.tree.start(w.tree.firstNamed(literal)));
  return w.build.builtin('String');
}

function readMacroCall(w: RustWalker, name: string, tokens: Node, outer: Reading = 'plain'): Expr {
  if (name === 'cfg') return UNKNOWN;
  if (name === 'include') importIncluded(w, tokens, stringText(w, w.tree.firstNamed(tokens)));
  const reading = outer === 'template' || TEMPLATE.test(name) ? 'template' : PLAIN.test(name) ? 'plain' : 'open';
  const [first = UNKNOWN] = readerFor(w, reading).read(tokens);
  if (name === 'vec') return w.build.builtin('Vec', [first]);
  if (name === 'format') return w.build.builtin('String');
  return DIVERGES.test(name) ? NOTHING : UNKNOWN;
}

function readerFor(w: RustWalker, reading: Reading): TokenReader {
  return new TokenReader(w, reading, {
    readText(literal) {
      if (reading !== 'plain' && isInAttribute(w, literal)) readCodeInString(w, literal, stringText(w, literal));
      return readFormatString(w, literal);
    },
    readMacro: (name, tokens) => readMacroCall(w, name, tokens, reading),
  });
}

/** `{LIMIT}` and `{:WIDTH$}` capture a name. A lower-case one is a local or a named argument. */
function readFormatString(w: RustWalker, literal: Node): Expr {
  const { tree, build } = w;
  const text = tree.text(literal);
  for (const { 0: name, index } of text.includes('{') ? text.replaceAll('{{', '  ').matchAll(FORMAT_ARGUMENT) : []) {
    if (isCapital(name.charCodeAt(0)))
      w.referAt(build.name(build.intern(name), Want.Any, w.scope), tree.start(literal) + index, Use.Value);
  }
  return readString(w, literal);
}
