// Says in a few words what differs between the copies of a finding.
import { groupBy } from '../../base/collections.ts';
import { shorten } from '../../base/words.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';
import type { Difference } from './contrast.ts';
import { pairer } from './merges.ts';
import type { Fragment } from './pieces.ts';
import type { Token } from './tokens.ts';

/** An empty list is left out, so exact copies have none. A list that was cut ends with how many more there are. */
export interface Differences {
  /** What the copies have in one place, as in `loadUser | loadTeam`. Variables come last. */
  names?: string[];
  literals?: string[];
  /** Code that another copy lacks or has otherwise, as `file:line code`. */
  statements?: string[];
}

const MAX_COPIES = 8;
const SHOWN = { names: 5, literals: 4, statements: 3 };
const MAX_TEXT = { word: 40, statement: 70 };
/** The characters that are shown before a difference. */
const LEAD_IN = 12;

type Placed = Difference & { copy: Fragment };

export function describeDifferences(view: View, [kept, ...copies]: readonly Fragment[]): Differences {
  const pair = pairer(view.graph);
  const all = copies
    .slice(0, MAX_COPIES)
    .flatMap((copy) => pair(kept!, copy).differences.map((it): Placed => ({ ...it, copy })));
  const quote = ({ path }: SourceFile, tokens: readonly Token[]) => {
    const last = tokens.at(-1)!;
    return view.graph.texts.read(path).slice(tokens[0]!.start, last.start + last.text.length);
  };
  const choices = (differences: Placed[]) =>
    [...groupBy(differences, ({ left }) => quote(kept!.file, left))].map(([own, others]) => {
      const words = new Set([own, ...others.map(({ copy, right }) => quote(copy.file, right))]);
      return whereTheyPart([...words].slice(0, 3)).join(' | ') + (words.size > 3 ? ' | …' : '');
    });
  const statement = ({ left, right, copy }: Placed) => {
    const [{ path, facts }, tokens] = left.length > right.length ? [kept!.file, left] : [copy.file, right];
    // A stretch may begin with the brackets that close the statement before it.
    const { line } = tokens.find(({ kind }) => kind !== 'mark') ?? tokens[0]!;
    const code = view.graph.texts.read(path).slice(facts.lineStarts[line - 1], facts.lineStarts[line]);
    return `${view.show(path)}:${line} ${shortened(code, MAX_TEXT.statement)}`;
  };
  const ofKind = (...kinds: Difference['kind'][]) => kinds.flatMap((kind) => all.filter((it) => it.kind === kind));
  const size = ({ left, right }: Difference) => left.length + right.length;
  const lists = {
    names: choices(ofKind('callee', 'name', 'variable')),
    literals: choices(ofKind('literal')),
    statements: [
      ...new Set(
        ofKind('statement', 'value')
          .sort((a, b) => size(b) - size(a))
          .map(statement),
      ),
    ],
  };
  return Object.fromEntries(
    (['names', 'literals', 'statements'] as const)
      .filter((key) => lists[key].length > 0)
      .map((key) => [key, firstOf(lists[key], SHOWN[key])]),
  );
}

/** Long texts often begin alike, so their beginnings would show no difference. */
function whereTheyPart(texts: readonly string[]): string[] {
  const [first = ''] = texts;
  let common = 0;
  while (common < first.length && texts.every((it) => it[common] === first[common])) common++;
  const isLong = common > LEAD_IN && texts.some(({ length }) => length > MAX_TEXT.word);
  const rest = (text: string) => `…${text.slice(common - LEAD_IN).replace(/^[\udc00-\udfff]/, '')}`;
  return texts.map((it) => shortened(isLong ? rest(it) : it, MAX_TEXT.word));
}

function firstOf(items: readonly string[], most: number): string[] {
  return items.length <= most + 1 ? [...items] : [...items.slice(0, most), `${items.length - most} more`];
}

function shortened(code: string, length: number): string {
  return shorten(code.trim().replace(/\s*\n\s*/g, ' '), length);
}
