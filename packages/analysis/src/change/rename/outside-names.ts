// Finds names that outside code chose: a field of an outside base, and what TypeScript is only told exists.
import { Use } from '@reforge/parser';
import { usesBySymbol } from '../../graph/bound-uses.ts';
import type { Graph } from '../../graph/graph.ts';
import { NO_SYMBOL, type SymbolId } from '../../graph/resolve/program.ts';
import { namesakesOf } from '../../liveness/namesakes.ts';
import { conventionsOf } from './conventions.ts';
import { outsideBasesOf } from './declarations.ts';
import type { Subject } from './subject.ts';

const DECLARES = /^(?:export\s+)?declare\s+(?:const|let|var|function|class|global|module)\b/;
/** These bases have no fields. */
const PLAIN_BASES =
  /^(?:object|ABC|Generic|Protocol|NamedTuple|TypedDict|\w*Enum|\w*TestCase|dict|list|set|EventEmitter)$/;

export function whyChosenOutside(subject: Subject, symbol: SymbolId): string | undefined {
  const { graph, family } = subject;
  if (isAmbient(graph, symbol) && [...family].every((it) => isAmbient(graph, it)))
    return 'it is only declared here, and is defined elsewhere';
  const base = baseThatReads(subject, symbol);
  return base && `its base ${base} may read it`;
}

/** A field that is set and never read can only be there for the base. */
function baseThatReads({ graph, name }: Subject, symbol: SymbolId): string | undefined {
  const { program, evaluator } = graph;
  const file = program.fileOf(symbol);
  const holder = evaluator.holderOf(symbol);
  if (holder === NO_SYMBOL || program.definition(holder).kind !== 'class') return undefined;
  if (file.family !== 'javascript' && file.language !== 'python') return undefined;
  const base = outsideBasesOf(graph, holder).find((it) => !PLAIN_BASES.test(it));
  if (base === undefined || conventionsOf(file).baseFields.test(name)) return base;
  const { kind, visibility } = program.definition(symbol);
  if (kind !== 'field' || visibility === 'private' || namesakesOf(graph).isError(holder)) return undefined;
  let isRead = false;
  usesBySymbol(graph).exact.forEachUse(symbol, (user, reference) => {
    isRead ||= user.facts.references.use(reference) !== Use.Write;
  });
  return isRead ? undefined : base;
}

/** A value, or a member of a global or of a dependency's type, that stands under `declare`. */
function isAmbient({ program, texts }: Graph, symbol: SymbolId): boolean {
  const file = program.fileOf(symbol);
  if (file.language !== 'typescript') return false;
  const text = texts.read(file.path);
  const { kind, nameStart } = program.definition(symbol);
  if (kind === 'type' || kind === 'interface') return false;
  // The statement that holds it starts at the last line that is not indented.
  let start = text.lastIndexOf('\n', nameStart) + 1;
  while (start > 1 && /\s/.test(text[start]!)) start = text.lastIndexOf('\n', start - 2) + 1;
  return DECLARES.test(text.slice(start, nameStart));
}
