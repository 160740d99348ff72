// Reads files as a merge needs them: tokens, functions, and what each name is bound to.
import { dialectOf, Op, readForms, type Span, TOP_LEVEL, type Token } from '@reforge/parser/internal';
import { derived, memoize } from '../../base/collections.ts';
import type { Page, Word } from '../../edit/merge/copy.ts';
import { Site } from '../../edit/remove/site.ts';
import { beginningIn } from '../../edit/text/spans.ts';
import { lineOf, type SourceFile } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';
import type { Merging } from '../../languages/contract/merging.ts';
import { supportOf } from '../../languages/index.ts';

export class Pages {
  readonly view: View;
  readonly site: Site;
  readonly #read = new Map<SourceFile, Page>();

  constructor(view: View) {
    this.view = view;
    this.site = new Site(view, new Map(), (it) => supportOf(it.language).editing);
  }

  readonly of = memoize(async (file: SourceFile): Promise<Page> => {
    const source = await this.site.source(file);
    const forms = await readForms({ dialect: dialectOf(file.path)!, text: source.text });
    const page = { graph: this.view.graph, file, source, neighbours: this.#read, ...forms };
    this.#read.set(file, page);
    return page;
  });

  /** As a user reads it. */
  placeOf({ file }: Pick<Page, 'file'>, offset: number): string {
    return `${this.view.show(file.path)}:${lineOf(file, offset)}`;
  }
}

export function rulesOf({ file }: Pick<Page, 'file'>): Merging {
  return supportOf(file.language).merging;
}

export interface FreeName {
  name: string;
  start: number;
}

/** The names that no local binds, in order. Some stand in strings, and are no tokens. */
export const freeNames = derived(
  ({ facts: { references }, expressions }: Pick<SourceFile, 'facts' | 'expressions'>) => {
    const names = new Map<number, FreeName>();
    for (let row = 0; row < references.count; row++) {
      const [expr, start] = [references.expr(row), references.offset(row)];
      if (expressions.op(expr) === Op.Name) names.set(start, { name: expressions.name(expr), start });
    }
    return [...names.values()].sort((a, b) => a.start - b.start);
  },
);

const freeOffsets = derived((file: SourceFile) => new Set(freeNames(file).map(({ start }) => start)));

/** Where members are declared. Their names are no variables, in whatever form the grammar has them. */
const memberOffsets = derived(
  ({ facts }: SourceFile) =>
    new Set(
      facts.definitions.flatMap(({ kind, nameStart, parent }) =>
        kind === 'method' || (kind === 'field' && parent !== TOP_LEVEL) ? nameStart : [],
      ),
    ),
);

export function isVariable({ file }: Page, { role, start }: Token): boolean {
  return (role === 'name' || role === 'shorthand') && !memberOffsets(file).has(start);
}

export function wordsIn(page: Page, span: Span | undefined, part: Word['part']): Word[] {
  const tokens = span ? beginningIn(page.tokens, span) : [];
  const depth = tokens.reduce((least, it) => Math.min(least, it.depth), Number.POSITIVE_INFINITY);
  const bindingOf = (token: Token) =>
    token.role !== 'mark' && token.role !== 'literal' && freeOffsets(page.file).has(token.start)
      ? 'free'
      : isVariable(page, token)
        ? 'local'
        : undefined;
  return tokens
    .filter(({ role, text, isMarkup }) => role !== 'text' || !isMarkup || text.trim() !== '' || !text.includes('\n'))
    .map((it) => ({ ...it, depth: it.depth - depth, part, binding: bindingOf(it) }));
}
