// What a file's code does apart from making values, and which of it runs when the file is loaded.
import type { Language } from '../dialects.ts';
import { isPureCall as isPurePythonCall } from '../languages/python/effects.ts';
import { isDeferredMember, isPureCall as isPureScriptCall } from '../languages/typescript/effects.ts';
import { NONE, type Node, ROOT, type SyntaxTree } from '../syntax/tree.ts';
import type { Action, Execution } from './layout.ts';

interface Rules {
  isDeferred(tree: SyntaxTree, node: Node, type: string): boolean;
  conditional?: RegExp;
  /** The kind of action that the node is, and the node that it calls or writes. */
  actionOf?(tree: SyntaxTree, node: Node, type: string): [Action['kind'], Node] | undefined;
}

const SCRIPT_FUNCTION = /^(?:arrow_function|(?:generator_)?function(?:_expression|_declaration)?)$/;
/** These call the function that they are given before they return. */
const CALLS_BACK =
  /(?:^|\.)(?:map|flatMap|forEach|filter|reduce|find\w*|some|every|sort|toSorted|sorted|min|max|from|groupBy|replace\w*|sub)$/;

const SCRIPT: Rules = {
  isDeferred: (tree, node, type) =>
    SCRIPT_FUNCTION.test(type)
      ? tree.isNamed(node) && !isCalledBack(tree, node)
      : isDeferredMember(tree, node, type) || isDefaultOfMethod(tree, node),
  conditional: /^(?:(?:if|try|switch|for|for_in|while|do)_statement|ternary_expression|binary_expression)$/,
  actionOf(tree, node, type) {
    if (type === 'call_expression' || type === 'new_expression')
      return isPureScriptCall(tree, node) ? undefined : callAt(tree, node);
    if (/^(?:(?:augmented_)?assignment|update)_expression$/.test(type) || tree.type(node + 1) === 'delete')
      return ['write', tree.firstNamed(node)];
    if (type === 'await_expression' || (type === 'for_in_statement' && tree.has(node, 'await'))) return ['await', NONE];
    return /^(?:throw_statement|using_declaration)$/.test(type) ? ['other', NONE] : undefined;
  },
};

const PYTHON: Rules = {
  isDeferred(tree, node, type) {
    const holder = tree.parent(node);
    if (tree.type(holder) === 'lambda') return tree.fieldName(node) === 'body' && !isCalledBack(tree, holder);
    if (type !== 'block') return false;
    const isMain = /^__name__\s*==\s*.__main__.$/.test(tree.text(tree.field(holder, 'condition')));
    return isMain || tree.type(holder) === 'function_definition';
  },
  conditional: /^(?:if|try|for|while|match|with)_statement$/,
  actionOf(tree, node, type) {
    if (type === 'call') return isPurePythonCall(tree, node) ? undefined : callAt(tree, node);
    if (/^(?:augmented_)?assignment$/.test(type))
      return /attribute|subscript/.test(tree.type(node + 1)) || type !== 'assignment' ? ['write', node + 1] : undefined;
    if (type === 'delete_statement') return ['write', tree.firstNamed(node)];
    const isInClass = tree.type(tree.parent(tree.parent(node))) === 'class_definition';
    const acts = /^(?:raise|assert|global)_statement$/.test(type) || (isInClass && /^import\w*_statement$/.test(type));
    return acts ? ['other', NONE] : undefined;
  },
};

const deferring = (types: RegExp): Rules => ({ isDeferred: (_, __, type) => types.test(type) });

const RULES: Partial<Record<Language, Rules>> = {
  typescript: SCRIPT,
  javascript: SCRIPT,
  python: PYTHON,
  go: deferring(/^(?:func_literal|function_declaration|method_declaration)$/),
  kotlin: deferring(/^(?:lambda_literal|anonymous_function|function_declaration|getter|setter|class_declaration)$/),
};

export function executionOf(tree: SyntaxTree, language: Language): Execution {
  const execution: Execution = { actions: [], deferred: [], conditional: [] };
  const { actions, deferred, conditional } = execution;
  const rules = RULES[language];
  if (!rules) return execution;
  tree.scan(ROOT, (node, type) => {
    const span = { start: tree.start(node), end: tree.end(node) };
    if (span.start >= (deferred.at(-1)?.end ?? 0)) {
      if (rules.isDeferred(tree, node, type)) deferred.push(span);
      else if (rules.conditional?.test(type) && span.start >= (conditional.at(-1)?.end ?? 0)) conditional.push(span);
    }
    const [kind, subject = NONE] = actionAt(tree, node, rules) ?? [];
    if (kind) actions.push({ ...span, kind, subject: { start: tree.start(subject), end: tree.end(subject) } });
    return true;
  });
  return execution;
}

function actionAt(tree: SyntaxTree, node: Node, { actionOf }: Rules): [Action['kind'], Node] | undefined {
  const type = tree.type(node);
  if (!actionOf || !tree.isNamed(node)) return undefined;
  if (type === 'decorator') return ['decorator', calleeOf(tree, tree.firstNamed(node))];
  const isName = type === 'identifier' || type === 'member_expression' || type === 'attribute';
  if (isName && tree.fieldName(node) !== 'name' && isCalledBack(tree, node)) return ['callback', node];
  return actionOf(tree, node, type);
}

function callAt(tree: SyntaxTree, call: Node): [Action['kind'], Node] | undefined {
  const holder = tree.type(tree.parent(call));
  if (holder === 'decorator') return undefined;
  return [holder === 'expression_statement' ? 'command' : 'call', tree.firstNamed(call)];
}

function calleeOf(tree: SyntaxTree, node: Node): Node {
  return tree.type(node).startsWith('call') ? tree.firstNamed(node) : node;
}

function isCalledBack(tree: SyntaxTree, callback: Node): boolean {
  const holder = tree.parent(callback);
  const list = tree.type(holder) === 'keyword_argument' ? tree.parent(holder) : holder;
  if (!tree.type(list).startsWith('argument')) return false;
  const callee = tree.firstNamed(tree.parent(list));
  return CALLS_BACK.test(tree.source.slice(Math.max(tree.start(callee), tree.end(callee) - 20), tree.end(callee)));
}

/** A method's default values wait for a call, while the decorators of its parameters run with the class. */
function isDefaultOfMethod(tree: SyntaxTree, node: Node): boolean {
  const parent = tree.parent(node);
  const isParameter = tree.type(parent).endsWith('_parameter') || tree.type(parent) === 'formal_parameters';
  return isParameter && tree.type(node) !== 'decorator' && !tree.has(node, 'decorator');
}
