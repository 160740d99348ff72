// One place in which names are declared: a file, an inline module, or a body with items of its own.
import { type Definition, type FileFacts, type Import, TOP_LEVEL, Want } from '@reforge/parser/internal';
import { append, derived } from '../../base/collections.ts';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import type { ModuleValue, Value } from '../../graph/resolve/values.ts';

/** Types, values and macros may share a name. */
export const NAMESPACES = [Want.Type, Want.Callable, Want.Macro] as const;
export type Namespace = (typeof NAMESPACES)[number];

/** Indexes into a file's definitions and imports. */
export interface Declarations {
  items: Map<string, number[]>;
  imports: Map<string, number[]>;
  globs: number[];
}

export interface ScopeRules {
  member(scope: Scope, name: string, want: number): Value | undefined;
  exported(scope: Scope): Iterable<SymbolId>;
}

const NOTHING_DECLARED: Declarations = { items: new Map(), imports: new Map(), globs: [] };

export class Scope implements ModuleValue {
  readonly kind = 'module';
  readonly file: SourceFile;
  /** The index of its definition, or `TOP_LEVEL`. */
  readonly owner: number;
  readonly declared: Declarations;
  readonly #rules: ScopeRules;

  constructor(file: SourceFile, owner: number, rules: ScopeRules) {
    this.file = file;
    this.owner = owner;
    this.declared = declarationsOf(file.facts).get(owner) ?? NOTHING_DECLARED;
    this.#rules = rules;
  }

  get definition(): Definition | undefined {
    return this.file.facts.definitions[this.owner];
  }

  get isModule(): boolean {
    return this.owner === TOP_LEVEL || this.definition!.kind === 'module';
  }

  member(name: string, want: number): Value | undefined {
    return this.#rules.member(this, name, want);
  }

  exported(): Iterable<SymbolId> {
    return this.#rules.exported(this);
  }
}

export function isInNamespace({ kind, decorators }: Definition, namespace: Namespace): boolean {
  if (namespace === Want.Macro) return kind === 'macro' || decorators.some((it) => it.startsWith('proc_macro'));
  if (namespace === Want.Callable) return kind === 'function' || kind === 'variable' || kind === 'class';
  return kind === 'class' || kind === 'enum' || kind === 'interface' || kind === 'type' || kind === 'module';
}

/** Whether it is a `mod x;`, whose items are in another file. */
export function isFileModule(definition: Definition | undefined): boolean {
  return definition?.kind === 'module' && definition.signatureEnd === definition.end;
}

export function firstSegment({ specifier }: Import): string {
  return specifier.replace(/^extern |^::/, '').split('::')[0]!;
}

export function loadsFile({ specifier }: Import): boolean {
  return specifier.startsWith('mod ') || specifier.startsWith('include ') || specifier === 'include';
}

const declarationsOf = derived(({ definitions, imports }: FileFacts) => {
  const scopes = new Map<number, Declarations>();
  const scopeAt = (owner: number) => {
    if (!scopes.has(owner)) scopes.set(owner, { items: new Map(), imports: new Map(), globs: [] });
    return scopes.get(owner)!;
  };
  definitions.forEach(({ name, kind, parent }, index) => {
    const isMember = kind === 'field' || ['impl', 'interface'].includes(definitions[parent]?.kind ?? '');
    if (!isMember) append(scopeAt(parent).items, name, index);
  });
  imports.forEach(({ name, alias, owner }, index) => {
    if (name === '*') scopeAt(owner).globs.push(index);
    else append(scopeAt(owner).imports, alias, index);
  });
  return scopes;
});
