// The files that a change of signature reads and edits, and what it leaves for review.
import { dialectOf, type FunctionSyntax, readSignatures, type Signatures, type Span } from '@reforge/parser/internal';
import { append, memoize } from '../../base/collections.ts';
import { RenameDraft } from '../../edit/rename/rename-draft.ts';
import { NestedEdits } from '../../edit/text/nested-edits.ts';
import { contains } from '../../edit/text/spans.ts';
import { qualifiedName } from '../../graph/find-symbol.ts';
import type { Graph } from '../../graph/graph.ts';
import { lineOf, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';
import type { SignatureRules } from '../../languages/contract/signatures.ts';
import { supportOf } from '../../languages/index.ts';

/** Source text of the request, where it is written into a file. */
export interface Landing {
  file: SourceFile;
  offset: number;
  text: string;
  role: 'type' | 'default' | 'value';
}

export function signatureRulesOf({ language }: SourceFile): SignatureRules {
  return supportOf(language).signatures(language);
}

export class Workbench {
  readonly view: View;
  readonly graph: Graph;
  /** A rename's draft, since the search for uses is that of a rename. */
  readonly draft: RenameDraft;
  /** The parameters and the arguments that go. */
  readonly dropped = new Map<SourceFile, Span[]>();
  readonly landings: Landing[] = [];
  readonly #claimed = new Set<string>();
  readonly #edits = new Map<SourceFile, NestedEdits>();

  constructor(view: View) {
    this.view = view;
    this.graph = view.graph;
    this.draft = new RenameDraft(view);
  }

  readonly syntaxOf = memoize(
    (file: SourceFile): Promise<Signatures> =>
      readSignatures({ dialect: dialectOf(file.path)!, text: this.textOf(file) }),
  );

  textOf(file: SourceFile, span?: Span): string {
    return this.draft.textOf(file.path).slice(span?.start, span?.end);
  }

  /** The function that a symbol is or holds, with its overload signatures. Empty if none is written out. */
  async functionsOf(symbol: SymbolId): Promise<FunctionSyntax[]> {
    const { program, evaluator } = this.graph;
    const file = program.fileOf(symbol);
    const { name, kind, start, end, nameStart } = program.definition(symbol);
    const { functions } = await this.syntaxOf(file);
    const text = this.textOf(file);
    const isUnnamed = kind === 'constructor' || !text.startsWith(name, nameStart);
    const own =
      functions.find(({ names }) => names.includes(nameStart)) ??
      functions.find((it) => isUnnamed && start <= it.parameters.start && it.end <= end && it.end >= end - 1);
    if (!own || evaluator.resolverOf(file).semantics.hasOverloads) return own ? [own] : [];
    const nameOf = ({ names }: FunctionSyntax) =>
      /^[\p{ID_Continue}$#]*/u.exec(text.slice(names[0] ?? 0, (names[0] ?? 0) + name.length + 1))![0];
    return functions.filter((it) => it === own || (it.group === own.group && nameOf(it) === name));
  }

  editsOf(file: SourceFile): NestedEdits {
    if (!this.#edits.has(file)) this.#edits.set(file, new NestedEdits(this.textOf(file)));
    return this.#edits.get(file)!;
  }

  drop(file: SourceFile, { start, end }: Span): void {
    append(this.dropped, file, { start, end });
  }

  isDropped(file: SourceFile, offset: number): boolean {
    return this.dropped.get(file)?.some((it) => contains(it, offset)) ?? false;
  }

  /** True only the first time that it is asked about a place. */
  claim(file: SourceFile, offset: number): boolean {
    return this.#claimed.size < this.#claimed.add(`${file.id} ${offset}`).size;
  }

  doubt(file: SourceFile, offset: number, reason: string): void {
    this.draft.doubt(file.path, offset, 'site', reason);
  }

  placeOf(file: SourceFile, offset: number): string {
    return `${this.view.show(file.path)}:${lineOf(file, offset)}`;
  }

  /** Such as `Cart.add (cart.ts:12)`. */
  describe(symbol: SymbolId): string {
    const { program } = this.graph;
    return `${qualifiedName(this.graph, symbol)} (${this.placeOf(program.fileOf(symbol), program.definition(symbol).nameStart)})`;
  }

  /** Hands the edits to the draft. */
  finish(): void {
    for (const [file, edits] of this.#edits)
      for (const { start, end, text } of edits.replacements()) this.draft.replace(file.path, start, end, text);
  }
}
