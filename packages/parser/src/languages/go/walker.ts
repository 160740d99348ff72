// The state of a walk over Go, and how names are read and declared in it.
import { type Declaration, Walker } from '../../extract/walker.ts';
import { type Expr, NOTHING, UNKNOWN } from '../../facts/expressions.ts';
import { DefinitionFlag, type Use } from '../../facts/facts.ts';
import type { Node } from '../../syntax/tree.ts';
import { directivesIn } from './directives.ts';

/** The member that gives the first variable of a `range` loop: a map's key, or a channel's element. */
export const KEY = '$key';

const EXPORTED = /^\p{Lu}/u;

/** Go has one namespace, so local types and type parameters are `locals` too. */
export class GoWalker extends Walker {
  /** The declared results of the current function. */
  results: readonly Expr[] = [];

  get isAtTopScope(): boolean {
    return this.locals.depth === 0;
  }

  /** What a local holds, or else a reference to the name. */
  read(node: Node, use: Use): Expr {
    const name = this.name(node);
    return this.locals.lookup(name) ?? this.refer(this.build.name(name), node, use);
  }

  declare(node: Node, value: Expr): void {
    this.locals.declare(this.name(node), value);
  }

  /** `:=` keeps the type of a variable that its own scope already has. */
  declareOrAssign(node: Node, value: Expr): void {
    const known = this.locals.lookupInnermost(this.name(node));
    if (known === undefined) this.declare(node, value);
    else this.assign(known, value);
  }

  /** Every Go assignment is a conversion. Each is kept as one, which shows the interfaces that a type is used as. */
  assign(slot: Expr, value: Expr): void {
    if (value !== slot && value !== NOTHING && value !== UNKNOWN) this.build.call(slot, this.build.list([value]));
  }

  override define(declaration: Declaration): number {
    const name = this.tree.text(declaration.nameNode);
    const isMember = declaration.kind === 'field' || declaration.kind === 'method';
    const isLocal = !isMember && (!this.isAtTopScope || name === '_');
    const index = super.define(declaration, {
      name,
      visibility: !isLocal && EXPORTED.test(name) ? 'public' : 'internal',
      flags:
        (declaration.flags ?? 0) | (isLocal ? DefinitionFlag.Local : 0) | (name === '_' ? DefinitionFlag.Implicit : 0),
    });
    const definition = this.definitions[index]!;
    if (definition.docEnd > 0 && declaration.kind !== 'field')
      definition.decorators = directivesIn(this.tree.source.slice(definition.docStart, definition.docEnd));
    return index;
  }

  /** A declaration's only spec stands for the whole of it, keyword and doc comment included. */
  spanOf(spec: Node): Node {
    const parent = this.tree.parent(spec);
    return spec === parent + 2 && this.tree.type(parent).endsWith('_declaration') ? parent : spec;
  }
}
