// Functions that are hard to follow, or long.
import { DefinitionFlag, type FunctionMeasure } from '@reforge/parser/internal';
import { qualifiedName } from '../../graph/find-symbol.ts';
import type { Graph } from '../../graph/graph.ts';
import { isInlineTest } from '../../graph/inline-tests.ts';
import { lineOf, NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import type { Selection } from '../selection.ts';
import { upkeepOf } from '../upkeep.ts';

export interface ComplexFunction {
  /** `Type.method`; `outer > inner` for a function inside another; `app.get('/users')` for a handler. */
  symbol: string;
  file: string;
  line: number;
  end_line: number;
  lines: number;
  /** Cognitive complexity, without that of the named functions and handlers inside it. */
  complexity: number;
  /** How many of the latest commits changed its file. Absent without a git history. */
  changes?: number;
}

export interface Overgrown {
  finding: ComplexFunction;
  /** How many functions within the limits it would fill. Above 1. */
  load: number;
  /** Its lines without the functions that are measured by themselves, or its branches if those are more. */
  size: number;
  /** What it is ranked by, before churn. */
  weight: number;
}

const DEFAULT_COMPLEXITY = 25;
/** A long function is logic, and not data or markup, if it has a statement for every so many lines of the limit. */
const LINES_PER_STATEMENT = 3;
const MODULE_COMPLEXITY = 10;

/** Worst first. */
export function findComplexFunctions(selection: Selection): ComplexFunction[] {
  return findOvergrown(selection).map(({ finding }) => finding);
}

export function findOvergrown({ view, files, reports }: Selection): Overgrown[] {
  const { graph } = view;
  const describe = (file: SourceFile, measure: FunctionMeasure): Overgrown | [] => {
    const load = loadOf(graph, file, measure);
    if (load <= 1) return [];
    const holder = holderOf(file, measure);
    if (isInlineTest(graph, holder)) return [];
    const { start, end, complexity, nesting, ownLines } = measure;
    const [line, last] = [lineOf(file, start), lineOf(file, end - 1)];
    const place = { symbol: nameOf(graph, holder, measure), file: view.show(file.path), line, end_line: last };
    const finding = { ...place, lines: last - line + 1, complexity };
    // Length adds less and less, since the longest functions are mostly markup or other functions.
    const weight = (strainOf(measure) + Math.sqrt(finding.lines + ownLines)) * upkeepOf(file);
    return { finding, load, size: Math.max(ownLines, complexity - nesting), weight };
  };
  return files
    .filter((file) => file.role === 'source' && reports(file))
    .flatMap((file) => file.facts.functions.flatMap((it) => describe(file, it)))
    .sort((a, b) => b.weight - a.weight);
}

/** Complexity counts in full if half of it is nesting. A flat row of checks or cases is easy to read, and counts half. */
function strainOf({ complexity, nesting }: FunctionMeasure): number {
  return Math.min(complexity, Math.max(complexity / 2, 2 * nesting));
}

function loadOf(graph: Graph, file: SourceFile, measure: FunctionMeasure): number {
  const { functionComplexity, functionLines } = graph.settings.scan;
  const { start, end, complexity, ownLines, statements } = measure;
  const length = Math.min(ownLines, LINES_PER_STATEMENT * statements) / functionLines;
  // A function that mostly holds other functions is a module, and its length is a matter for god files.
  const isModule = () => complexity < MODULE_COMPLEXITY && 2 * ownLines < lineOf(file, end - 1) - lineOf(file, start);
  const tangle = functionComplexity ? complexity / functionComplexity : strainOf(measure) / DEFAULT_COMPLEXITY;
  return Math.max(tangle, length > 1 && !isModule() ? length : 0);
}

/** The innermost definition that is the function or holds it, and can be found by name. */
function holderOf(file: SourceFile, { start, end }: FunctionMeasure): SymbolId {
  const index = file.facts.definitions.findLastIndex(
    (it) => it.start <= start && end <= it.end && !(it.flags & DefinitionFlag.Local),
  );
  return index < 0 ? NO_SYMBOL : file.firstSymbol + index;
}

function nameOf(graph: Graph, holder: SymbolId, { name, start }: FunctionMeasure): string {
  const own = name || '(anonymous)';
  const outer = qualifiedName(graph, holder);
  if (outer === '' || (outer === 'default' && name !== '')) return own;
  const definition = graph.program.definition(holder);
  const isNamesake = name === definition.name || name.endsWith(`.${definition.name}`);
  const isItsValue = (name === '' || name.endsWith('(…)')) && ['variable', 'field'].includes(definition.kind);
  return start <= definition.signatureEnd || isNamesake || isItsValue ? outer : `${outer} > ${own}`;
}
