// Finds a file's bare names, and the local variable that each one means.
import { NONE, type Node, ROOT, type Span, type SyntaxTree } from '../syntax/tree.ts';
import { describeExpression } from './expressions.ts';
import { functionAround } from './nodes.ts';
import type { Binding, SignatureRules, WrittenName } from './rules.ts';
import type { BareName, Local, Signatures } from './signatures.ts';

export function findLocals(
  tree: SyntaxTree,
  text: string,
  rules: SignatureRules,
): Pick<Signatures, 'names' | 'locals'> {
  const found: { name: BareName; node: Node }[] = [];
  const locals = new Map<string, Local>();
  /** The function in which each local lives. */
  const homes = new Map<Local, Node>();
  const declare = (name: BareName, binding: Binding): Local => {
    const key = `${binding.holder} ${name.name}`;
    const local = locals.get(key) ?? newLocal(tree, text, rules, name, binding);
    locals.set(key, local);
    homes.set(local, tree.is(binding.holder, 'function') ? binding.holder : functionAround(tree, binding.holder));
    return local;
  };
  tree.scan(ROOT, (node, type) => {
    for (const written of writtenAt(tree, text, rules, node, type)) {
      const name: BareName = {
        ...written,
        name: text.slice(written.start, written.end),
        local: undefined,
        role: 'read',
      };
      const binding = tree.is(node, 'identifier') ? rules.bindingOf(tree, node) : undefined;
      if (binding) {
        name.local = declare(name, binding);
        name.role = name.local.start === name.start ? 'declaration' : 'write';
      }
      found.push({ name, node });
    }
    return true;
  });
  const names = found.map(({ name }) => name);
  resolve(names, [...locals.values()]);
  for (const { name, node } of found) {
    const { local } = name;
    local?.uses.push(name);
    const write = local && name.role === 'read' ? rules.writeOf(tree, node) : undefined;
    if (write === 'assigned') name.role = 'write';
    if (local && write) local.isShared ||= write === 'lent' || functionAround(tree, node) !== homes.get(local);
  }
  return { names, locals: [...locals.values()] };
}

function writtenAt(tree: SyntaxTree, text: string, rules: SignatureRules, node: Node, type: string): WrittenName[] {
  const answer = tree.isNamed(node) && rules.namesAt(tree, node, type, text);
  if (typeof answer === 'object') return answer;
  return answer ? [{ ...tree.span(node), form: answer === true ? 'plain' : answer }] : [];
}

function newLocal(tree: SyntaxTree, text: string, rules: SignatureRules, name: BareName, binding: Binding): Local {
  const { holder, statement = NONE, type = NONE } = binding;
  const span = tree.span(statement);
  const isInert = statement !== NONE && describeExpression(tree, rules, [statement], span).does !== 'effect';
  return {
    name: name.name,
    start: name.start,
    scope: binding.scope ?? [tree.span(holder)],
    isParameter: binding.isParameter ?? false,
    type: text.slice(tree.start(type), tree.end(type)) || undefined,
    statement: isInert ? span : undefined,
    isShared: false,
    uses: [],
  };
}

/** Scopes nest, so of those that are open at a name, the one that began last is the innermost. */
function resolve(names: readonly BareName[], locals: readonly Local[]): void {
  const scopes = locals
    .flatMap((local) => local.scope.map((span) => ({ ...span, local })))
    .sort((a, b) => b.start - a.start || a.end - b.end);
  const open = new Map<string, (Span & { local: Local })[]>();
  for (const name of names) {
    while (scopes.length > 0 && scopes.at(-1)!.start <= name.start) {
      const scope = scopes.pop()!;
      if (!open.get(scope.local.name)?.push(scope)) open.set(scope.local.name, [scope]);
    }
    const stack = open.get(name.name) ?? [];
    while (stack.length > 0 && stack.at(-1)!.end <= name.start) stack.pop();
    name.local ??= stack.at(-1)?.local;
  }
}
