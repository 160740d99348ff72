// The parameters, calls and local variables of Rust, also among the tokens of a macro.
import { functionsOfTypes, parameterBinding, patternAround, scopeAfter, tokensOf } from '../../signatures/nodes.ts';
import type { Binding, CallNodes, NameForm, SignatureRules, WrittenName } from '../../signatures/rules.ts';
import { NONE, type Node, type SyntaxTree } from '../../syntax/tree.ts';

const EFFECT =
  /^(?:(?:await|try|assignment|return|break|continue)_expression|compound_assignment_expr|macro_invocation)$/;
const PURE_CALLEE = /(?:^|\.|::)(?:[A-Z]\w*|clone|len|as_\w+|to_string|to_owned)$/;
/** By the position of the argument that is their format string. */
const FORMATTERS = [
  /^(?:e?print(?:ln)?|format(?:_args)?|panic|unreachable|todo|unimplemented|trace|debug|info|warn|error|bail|anyhow)$/,
  /^(?:write(?:ln)?|(?:debug_)?assert|ensure)$/,
  /^(?:debug_)?assert_(?:eq|ne)$/,
];
const PLACEHOLDER = /(?<!\{)(?:\{\{)*\{[^{}]*\}/g;
const NAMES_NO_VARIABLE = /^(?:scoped_\w+|use_\w+|attribute|lifetime|label|macro_invocation|\w+_item|enum_variant)$/;

export const SIGNATURES: SignatureRules = {
  frame: ['fn g() { f(', '\n); }'],
  functionAt: functionsOfTypes(/^function(?:_signature)?_item$/),
  parameterOf(tree, nodes) {
    const node = nodes.at(-1)!;
    const name = tree.field(node, 'pattern');
    const isReceiver = tree.type(node) === 'self_parameter' || tree.type(name) === 'self';
    return { kind: isReceiver ? 'receiver' : 'plain', name, type: tree.field(node, 'type') };
  },
  callAt,
  partsOf,
  spreads: { list: 'none' },
  isEffect(tree, node, type) {
    if (type === 'call_expression') return !PURE_CALLEE.test(tree.text(node + 1));
    if (!isInMacro(tree, node)) return EFFECT.test(type);
    const before = tree.text(tree.previous(node));
    return type === 'token_tree'
      ? /^[\w!>]/.test(before) && !PURE_CALLEE.test(before)
      : /^(?:\?|await|[-+*]?=)$/.test(type);
  },
  namesAt(tree, node, type) {
    if (tree.is(node, 'string')) return isInMacro(tree, node) && placeholdersIn(tree, node);
    if (type === 'shorthand_field_identifier') return tree.parent(node) + 1 === node ? 'shorthand' : 'unsure';
    if (type !== 'identifier') return false;
    if (isInMacro(tree, node)) return formInMacro(tree, node);
    const parent = tree.type(tree.parent(node));
    return parent === 'shorthand_field_initializer' ? 'shorthand' : !NAMES_NO_VARIABLE.test(parent);
  },
  bindingOf,
  writeOf: (tree, name) =>
    tree.fieldName(name) === 'left' && tree.type(tree.parent(name)).includes('assignment') ? 'assigned' : undefined,
};

function isInMacro(tree: SyntaxTree, node: Node): boolean {
  return /^token_(?:tree|repetition)$/.test(tree.type(tree.parent(node)));
}

function callAt(tree: SyntaxTree, node: Node, type: string): CallNodes | undefined {
  if (type === 'call_expression') {
    const written = tree.unwrap(tree.field(node, 'function'), /^generic_function$/);
    const passesReceiver = tree.is(written, 'member') ? 'never' : 'if any';
    return { callee: tree.children(written).at(-1) ?? written, list: tree.field(node, 'arguments'), passesReceiver };
  }
  const isCall = type === 'identifier' && isInMacro(tree, node) && tree.type(node + 1) === 'token_tree';
  const before = isCall ? tree.text(tree.previous(node)) : '';
  if (!isCall || tree.type(node + 2) !== '(' || before === 'fn') return undefined;
  return { callee: node, list: node + 1, passesReceiver: before === '.' ? 'never' : 'if any' };
}

/** Among tokens, the commas of a closure's parameters and of type arguments part nothing. */
function partsOf(tree: SyntaxTree, list: Node): Node[] {
  const tokens = tokensOf(tree, list).slice(1, -1);
  if (tree.type(list) !== 'token_tree') return tokens;
  let [angles, isInBars] = [0, false];
  return tokens.filter((token, at) => {
    const [text, before] = [tree.text(token), tree.text(tokens[at - 1] ?? NONE)];
    if (text === '|') isInBars = !isInBars && /^(?:,|move|)$/.test(before);
    else if (text === '<' && (angles > 0 || before === '::')) angles++;
    else if (/^>+$/.test(text)) angles = Math.max(angles - text.length, 0);
    return text !== ',' || (angles === 0 && !isInBars);
  });
}

function formInMacro(tree: SyntaxTree, name: Node): NameForm | false {
  const group = tree.parent(name);
  const [before, after] = [tree.text(tree.previous(name)), tree.text(name + 1)];
  if (/^(?:\.|::|')$/.test(before) || /^(?:::|!)$/.test(after)) return false;
  const isEntry = /^[{(,]$/.test(before);
  const isInLiteral = isEntry && tree.type(group + 1) === '{' && /^[A-Z]/.test(tree.text(tree.previous(group)));
  if (isInLiteral && /^[:,}]$/.test(after)) return after !== ':' && 'shorthand';
  return isEntry && /^[:=]$/.test(after) ? 'unsure' : 'plain';
}

/** `{name}` and `{:width$}`. An unknown macro may take the string as it is. */
function placeholdersIn(tree: SyntaxTree, string: Node): WrittenName[] {
  const group = tree.parent(string);
  const macro = tree.text(tree.previous(tree.previous(group))).replace(/.*::/, '');
  const index = partsOf(tree, group).filter((it) => it < string && tree.type(it) === ',').length;
  const form = FORMATTERS[index]?.test(macro) ? 'plain' : 'unsure';
  return [...tree.text(string).matchAll(PLACEHOLDER)].flatMap(({ 0: placeholder, index }) =>
    [...placeholder.matchAll(/(?<=\{)[a-z_]\w*(?=\s*[:}])|[a-z_]\w*(?=\$)/gi)].map((it) => {
      const start = tree.start(string) + index + it.index;
      return { start, end: start + it[0].length, form } as const;
    }),
  );
}

function isPatternPart(tree: SyntaxTree, node: Node): boolean {
  return tree.type(tree.parent(node)).endsWith('_pattern') && !/^(?:type|condition)$/.test(tree.fieldName(node));
}

function bindingOf(tree: SyntaxTree, name: Node): Binding | undefined {
  const pattern = patternAround(tree, name, isPatternPart);
  const parent = tree.parent(pattern);
  const outer = tree.parent(parent);
  if (/^[A-Z]/.test(tree.text(name))) return undefined;
  if (tree.type(parent) === 'closure_parameters') return parameterBinding(tree, outer);
  if (tree.fieldName(pattern) !== 'pattern') return undefined;
  switch (tree.type(parent)) {
    case 'parameter':
      return parameterBinding(tree, tree.parent(outer));
    case 'let_declaration':
      return { holder: parent, scope: scopeAfter(tree, parent, outer), statement: pattern === name ? parent : NONE };
    case 'let_condition': {
      const test = tree.ancestor(parent, (it) => tree.type(it) !== 'let_chain');
      const last = tree.is(test, 'if')
        ? tree.field(test, 'consequence')
        : tree.type(test) === 'match_pattern'
          ? tree.parent(test)
          : test;
      return { holder: parent, scope: scopeAfter(tree, parent, last) };
    }
    case 'for_expression':
      return { holder: parent, scope: [tree.span(tree.field(parent, 'body'))] };
    default:
      return { holder: parent };
  }
}
