// Rewrites a call in an example that tests run, such as one in a doc comment.
import { dialectOf, readCallAt } from '@reforge/parser/internal';
import type { Subject } from '../../edit/rename/subject.ts';
import { contains } from '../../edit/text/spans.ts';
import { NO_SYMBOL, type SourceFile } from '../../graph/resolve/program.ts';
import { rewriteCall } from './calls.ts';
import type { Change } from './members.ts';
import type { Workbench } from './workbench.ts';

/** An example has its own imports, so only these are sure to mean the same there. */
const LITERAL = /^(?:-?\d[\w.]*|"[^"]*"|'[^']*'|true|false|True|False|None)$/;
const REACH = 100;

/** False unless the call at the offset plainly is one of the function, and stands on one line. */
export async function rewriteExample(
  bench: Workbench,
  change: Change,
  subject: Subject,
  file: SourceFile,
  offset: number,
): Promise<boolean> {
  const { program, evaluator } = bench.graph;
  const { primary } = change;
  const text = bench.textOf(file);
  const holder = evaluator.holderOf(primary.symbol);
  const [, qualifier, separator] = /(\w*)(\.|::)?$/.exec(text.slice(Math.max(offset - REACH, 0), offset))!;
  const isOnType = holder !== NO_SYMBOL && qualifier === program.definition(holder).name;
  const isOwnDoc = subject.definedIn(file).some((it) => {
    const { docStart, docEnd } = program.definition(it);
    return contains({ start: docStart, end: docEnd }, offset);
  });
  const hasReceiver = primary.syntax.parameters.items[0]?.kind === 'receiver';
  const isPlain = hasReceiver ? separator === '.' && !isOnType : isOnType || (holder === NO_SYMBOL && !separator);
  const isMeant = isOnType || !subject.hasNamesakes || (isOwnDoc && !subject.hasRivals);
  const isPortable = primary.slots.every(({ added }) => added?.value === undefined || LITERAL.test(added.value));
  const found =
    isPlain && isMeant && isPortable && (await readCallAt({ dialect: dialectOf(file.path)!, text }, offset));
  if (found) rewriteCall(bench, change, { file, ...found, callee: primary, skipped: 0, isExample: true });
  return Boolean(found);
}
