// The state of a walk over TypeScript or JavaScript, and how names are read and declared in it.
import { type Declaration, Walker } from '../../extract/walker.ts';
import { EMPTY, type Expr, type NameId, UNKNOWN, Want } from '../../facts/expressions.ts';
import { DefinitionFlag, TOP_LEVEL, Use } from '../../facts/facts.ts';
import { NONE, type Node, type SyntaxTree } from '../../syntax/tree.ts';

export const FUNCTION_VALUES = new Set(['arrow_function', 'function_expression', 'generator_function']);
const WRAPPERS = new Set(['parenthesized_expression', 'as_expression', 'satisfies_expression', 'non_null_expression']);

/** Looks through parentheses and type assertions. */
export function unwrapped(tree: SyntaxTree, node: Node): Node {
  let inner = node;
  while (WRAPPERS.has(tree.type(inner))) inner = tree.firstNamed(inner);
  return inner;
}

/** Stands for `this` in a function that CommonJS exports, where it is the module's own exports. */
export const OWN_EXPORTS: Expr = -1;

/** An object literal whose methods are symbols. */
export interface NamedObject {
  /** A declared type says which methods it must have. */
  isTyped: boolean;
  /** The `this` of its methods, where that is not the object. */
  instance?: Expr;
  /** Its entries become members of that instance. */
  isLent?: boolean;
  /** Those of its keys whose entries do. */
  sections?: string[];
  /** Once it has been read. */
  value?: Expr;
}

export class ScriptWalker extends Walker {
  /** The value of `this`. */
  self: Expr = UNKNOWN;
  /** The enclosing namespaces, innermost first. */
  namespaces: Expr = EMPTY;
  /** What the current function has returned so far, and what its context expects it to. */
  returned: Expr[] = [];
  expectedResult: Expr = UNKNOWN;
  /** The current class's parameter properties, and the fields that its methods assign. */
  assignedFields: { nameNode: Node; value: Expr }[] = [];
  /** Offsets of the value names that stand inside a type: `typeof a`, and `a` in `a.B`. */
  readonly typePositions = new Set<number>();
  readonly namedObjects = new Map<Node, NamedObject>();
  /** The members that a framework lends to an instance, each with that instance. */
  readonly lent = new Map<string, Expr>();
  /** The file is a component whose template sees an instance made from its default export. */
  hasOwnInstance = false;
  /** Each `this` of a named object's methods, with the object. */
  readonly objectsBySelf = new Map<Expr, Expr>();
  functionDepth = 0;
  isAmbient = false;
  hasJsx = false;
  /** In JavaScript, assigning to `this.name` is what makes a field. */
  declaresByAssigning = false;
  /** Has an import or an export of either module system. */
  isModule = false;

  /** Whether a declaration here is visible outside any function or block. */
  get isAtTopScope(): boolean {
    return this.locals.depth === 0;
  }

  /** A name that no local binds. */
  freeName(name: NameId, want: number): Expr {
    return this.build.name(name, want, this.namespaces);
  }

  typeNamed(node: Node, use: Use = Use.Type): Expr {
    const name = this.name(node);
    return (
      this.localTypes.lookup(name) ??
      this.disguisedImport(node) ??
      this.refer(this.freeName(name, Want.Type), node, use)
    );
  }

  /** The module, if the node is an `import('a')` that a repair has shown to the grammar as a name. */
  disguisedImport(node: Node): Expr | undefined {
    if (!this.tree.source.startsWith('import(', this.tree.start(node))) return undefined;
    const specifier = this.tree.text(node).slice('import('.length, -1).trim().slice(1, -1);
    const module = this.addImport(node, { specifier, kind: 'type' });
    return this.tree.source[this.tree.end(node)] === '.' ? module : this.refer(module, node, Use.Value);
  }

  /** The outermost node that only wraps this one. */
  wrapping(node: Node): Node {
    let outer = node;
    while (WRAPPERS.has(this.tree.type(this.tree.parent(outer)))) outer = this.tree.parent(outer);
    return outer;
  }

  /** The text of a string literal or of a template with no substitution. */
  literalText(node: Node): string | undefined {
    const type = this.tree.type(node);
    const isPlain = type === 'string' || (type === 'template_string' && !this.tree.has(node, 'template_substitution'));
    return isPlain ? this.tree.text(node).slice(1, -1) : undefined;
  }

  /** The name of a property, quoted or not. */
  keyText(node: Node): string {
    return this.literalText(node) ?? this.tree.text(node);
  }

  /** Defines what a declaration statement names, with the `export` and `declare` around it. */
  defineStatement(declaration: Declaration, statement: Node = declaration.node): number {
    const { tree } = this;
    let outer = statement;
    if (tree.type(tree.parent(outer)) === 'ambient_declaration') outer = tree.parent(outer);
    const isExported = tree.type(tree.parent(outer)) === 'export_statement';
    if (isExported) outer = tree.parent(outer);
    const isLocal = !this.isAtTopScope;
    const index = this.defineOrExtend({
      ...declaration,
      node: declaration.node === statement ? outer : declaration.node,
      visibility: isExported || this.isAmbient ? 'public' : 'private',
      flags:
        (declaration.flags ?? 0) |
        (isLocal ? DefinitionFlag.Local : 0) |
        (this.isAmbient ? DefinitionFlag.Implicit : 0),
    });
    if (isExported && !isLocal && this.owner === TOP_LEVEL) {
      const name = tree.has(outer, 'default') ? 'default' : this.definitions[index]!.name;
      this.addExport(name, this.build.definition(index), declaration.nameNode === NONE ? outer : declaration.nameNode);
    }
    return index;
  }

  /** Overloads, and a getter with its setter, are one definition when they stand together. */
  defineOrExtend(declaration: Declaration): number {
    const last = this.definitions.at(-1);
    const isCallable =
      declaration.kind === 'function' || declaration.kind === 'method' || declaration.kind === 'constructor';
    const name = declaration.name ?? this.tree.text(declaration.nameNode);
    if (!isCallable || last?.kind !== declaration.kind || last.name !== name || last.parent !== this.owner) {
      return this.define(declaration);
    }
    const between = this.tree.source.slice(last.end, this.tree.start(declaration.first ?? declaration.node));
    const isStatic = (declaration.flags ?? 0) & DefinitionFlag.Static;
    const standsApart = /[^\s;,]/.test(between.replace(/\/\*[\s\S]*?\*\/|\/\/.*/g, ''));
    if (standsApart || isStatic !== (last.flags & DefinitionFlag.Static)) return this.define(declaration);
    last.end = this.tree.end(declaration.node);
    return this.definitions.length - 1;
  }

  addExport(name: string, value: Expr, node: Node): void {
    this.isModule = true;
    const last = this.exports.at(-1);
    if (last?.name !== name || last.value !== value) this.exports.push({ name, value, start: this.tree.start(node) });
  }

  /** In an object literal's method, `this` is the object, or whatever its methods were lent to. */
  selfOfObject(index: number): Expr {
    const object = this.build.definition(index);
    const self = this.build.union(object, UNKNOWN);
    this.objectsBySelf.set(self, object);
    return self;
  }

  /** Runs `read` with another value of `this`. */
  withSelf<T>(self: Expr, read: () => T): T {
    const outer = this.self;
    this.self = self;
    const result = read();
    this.self = outer;
    return result;
  }
}
