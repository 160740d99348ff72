// Which nodes a variable could stand for, and so where a match had best begin.
import { groupBy, memoize } from '../../../base/collections.ts';
import type { MatchParts } from './match-parts.ts';
import { type Node, Relationship } from './property-graph.ts';
import type { Context, Variable } from './scope.ts';
import { groupKey } from './values.ts';

export interface Start {
  variable: Variable;
  /** They have yet to be tested: these are only those that could pass. */
  nodes(): readonly Node[];
  /** How many to expect. */
  size: number;
}

export class Candidates {
  readonly #parts: MatchParts;
  readonly #context: Context;
  readonly #isBound: (variable: Variable) => boolean;

  constructor(parts: MatchParts, context: Context, isBound: (variable: Variable) => boolean) {
    this.#parts = parts;
    this.#context = context;
    this.#isBound = isBound;
  }

  /** The nodes that pass the cheap conditions on this variable alone. */
  readonly of = memoize((variable: Variable): readonly Node[] => {
    const own = this.#ownConditions(variable);
    return this.#context.graph.nodes().filter((node) => {
      this.#context.budget.step();
      variable.value = node;
      return own.every(({ holds }) => holds());
    });
  });

  /** Whether it has a condition of its own, beyond labels. */
  isNarrowed(variable: Variable): boolean {
    return this.#ownConditions(variable).some(({ isLabelTest }) => !isLabelTest);
  }

  best(variables: Variable[]): Start | undefined {
    return variables.map((it) => this.#startAt(it)).sort((a, b) => a.size - b.size)[0];
  }

  #ownConditions(variable: Variable) {
    return this.#parts.conditions.filter(
      ({ reads, isCostly }) => !isCostly && reads.length === 1 && reads[0] === variable,
    );
  }

  #startAt(variable: Variable): Start {
    const { hops, conditions } = this.#parts;
    const given = hops.find(
      (it) => !it.syntax.length && this.#isBound(it.variable) && (it.left === variable || it.right === variable),
    )?.variable;
    if (given) {
      const nodes = () => (given.value instanceof Relationship ? [...new Set([given.value.from, given.value.to])] : []);
      return { variable, nodes, size: 0 };
    }
    const all = this.of(variable);
    const join = conditions
      .flatMap(({ lookups }) => lookups ?? [])
      .find(({ node, reads }) => node === variable && reads.length > 0 && reads.every(this.#isBound));
    if (!join) return { variable, nodes: () => all, size: all.length };
    const index = groupBy(all, (node) => groupKey(node.property(join.key)));
    return { variable, nodes: () => index.get(groupKey(join.value())) ?? [], size: all.length / (index.size || 1) };
  }
}
