// Compares a tool's import edges and users with a compiler's.
import path from 'node:path';
import { isGo, type Sample, type SampledSymbol } from './sample.ts';

export const TARGETS = {
  'import edges': { precision: 0.995, recall: 0.995 },
  'users of top-level symbols, exact': { precision: 0.99, recall: 0.98 },
  'users of methods, exact': { precision: 0.97, recall: 0.9 },
  'users at any certainty': { precision: 0.6, recall: 0.995 },
};

type Measure = keyof typeof TARGETS;

export interface Score {
  measure: Measure;
  right: number;
  /** Only the compiler found these. */
  missed: string[];
  /** Only the tool found these. */
  extra: string[];
}

export interface Answers {
  edges: readonly { from: string; to: string }[];
  dependentsOf(symbol: SampledSymbol): Promise<readonly { file: string; certainty: string }[]>;
}

export async function scoreAnswers(truth: Sample, answers: Answers): Promise<Score[]> {
  const covered = new Set(truth.files);
  const topLevel = new Comparison('users of top-level symbols, exact');
  const methods = new Comparison('users of methods, exact');
  const anyCertainty = new Comparison('users at any certainty');
  for (const symbol of truth.references) {
    const exact = symbol.kind === 'method' ? methods : topLevel;
    const label = (user: string) => `${symbol.file}:${symbol.line} ${symbol.name} <- ${user}`;
    for (const user of symbol.used_in.filter((file) => covered.has(file))) {
      exact.wanted.add(label(user));
      anyCertainty.wanted.add(label(user));
    }
    for (const { file, certainty } of await answers.dependentsOf(symbol)) {
      const isUndecided = symbol.undecided_in.includes(file) && !symbol.used_in.includes(file);
      if (file === symbol.file || !covered.has(file) || isUndecided) continue;
      anyCertainty.found.add(label(file));
      if (certainty === 'exact') exact.found.add(label(file));
    }
  }
  return [compareImports(truth, answers, covered), topLevel, methods, anyCertainty].map((each) => each.score());
}

export function meetsTargets({ measure, right, missed, extra }: Score): boolean {
  const reaches = (target: number, wrong: string[]) => wrong.length === 0 || right / (right + wrong.length) >= target;
  return reaches(TARGETS[measure].precision, extra) && reaches(TARGETS[measure].recall, missed);
}

function compareImports(truth: Sample, { edges }: Answers, covered: Set<string>): Comparison {
  const imports = new Comparison('import edges');
  for (const [from, to] of truth.imports) if (covered.has(from)) imports.wanted.add(`${from} -> ${to}`);
  for (const { from, to } of edges) {
    if (!covered.has(from)) continue;
    if (isGo(from)) imports.found.add(`${from} -> ${path.posix.dirname(to)}`);
    else if (covered.has(to)) imports.found.add(`${from} -> ${to}`);
  }
  return imports;
}

class Comparison {
  readonly wanted = new Set<string>();
  readonly found = new Set<string>();
  readonly #measure: Measure;

  constructor(measure: Measure) {
    this.#measure = measure;
  }

  score(): Score {
    const missed = [...this.wanted].filter((item) => !this.found.has(item));
    const extra = [...this.found].filter((item) => !this.wanted.has(item));
    return { measure: this.#measure, right: this.wanted.size - missed.length, missed, extra };
  }
}
