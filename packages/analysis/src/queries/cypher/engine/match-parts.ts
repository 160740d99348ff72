// Takes a MATCH apart, into variables, the hops between them, and conditions that say which variables they need.
import { badQuery, unsupported } from '../errors.ts';
import {
  type ElementPattern,
  type Expression,
  type Match,
  type NodePattern,
  type Pattern,
  partsOf,
  type RelationshipPattern,
} from '../syntax/tree.ts';
import { compileCondition, compileExpression, hasLabels } from './expressions.ts';
import type { Entity, Node } from './property-graph.ts';
import { checkEnd, checkProperty, checkValues, nodeKind, relationshipKind } from './schema-checks.ts';
import { type Evaluate, type Kind, type Scope, Variable } from './scope.ts';
import { equals } from './values.ts';
import { reversed } from './walks.ts';

export interface Hop {
  syntax: RelationshipPattern;
  pattern: Pattern;
  left: Variable;
  right: Variable;
  /** A relationship, or a list of them if the length varies. */
  variable: Variable;
  types: ReadonlySet<string>;
  /** What each of its relationships must pass, and each of its nodes. */
  stepTests: { on: 'relationships' | 'nodes'; passes: (entity: Entity) => boolean }[];
}

export interface Condition {
  reads: Variable[];
  holds(): boolean;
  /** For `node.key = value`, by which the node can be looked up. */
  lookups?: { node: Variable; key: string; value: Evaluate; reads: Variable[] }[];
  isLabelTest?: boolean;
  /** It has a subquery, so is not worth testing on every node to find a start. */
  isCostly?: boolean;
}

export class MatchParts {
  readonly nodes = new Set<Variable>();
  readonly hops: Hop[] = [];
  readonly paths: { variable: Variable; start: Variable; hops: Hop[] }[] = [];
  readonly conditions: Condition[] = [];
  /** The variables that have no value before this MATCH. */
  readonly fresh = new Set<Variable>();
  readonly #scope: Scope;

  constructor({ patterns, where }: Match, scope: Scope) {
    this.#scope = scope;
    const elements = patterns.flatMap((pattern) => this.#declarePattern(pattern));
    for (const [element, variable] of elements) this.#addProperties(element, variable);
    for (const it of [...elements.map(([element]) => element.where), where].flatMap(conjuncts)) this.#addCondition(it);
  }

  #declarePattern(pattern: Pattern): [ElementPattern, Variable][] {
    const { schema } = this.#scope.context.graph;
    const nodes = pattern.nodes.map((node) => this.#declareNode(node));
    const hops = pattern.relationships.map((syntax, at): Hop => {
      const item = relationshipKind(schema, syntax.types);
      const variable = this.#declare(syntax.variable, syntax.length ? { is: 'list', item } : item);
      if (this.hops.some((it) => it.variable === variable))
        throw badQuery(`${syntax.variable} names two relationships of one MATCH`, 'rename one');
      const [left, right] = [nodes[at]!, nodes[at + 1]!];
      if (syntax.length?.min !== 0) {
        checkEnd(schema, left.kind, syntax.types, syntax.direction);
        checkEnd(schema, right.kind, syntax.types, reversed(syntax.direction));
      }
      // A relationship that is bound already may be of a type that must otherwise be named.
      const isAny = syntax.types.length === 0 && !this.fresh.has(variable);
      const types = new Set(isAny ? schema.types.keys() : item.among);
      this.hops.push({ syntax, pattern, left, right, variable, types, stepTests: [] });
      return this.hops.at(-1)!;
    });
    if (pattern.variable !== undefined) {
      if (this.#scope.variables.has(pattern.variable))
        throw badQuery(`${pattern.variable} is already a variable`, 'give the path another name');
      this.paths.push({ variable: this.#declare(pattern.variable, { is: 'path' }), start: nodes[0]!, hops });
    }
    return [
      ...pattern.nodes.map((it, at): [ElementPattern, Variable] => [it, nodes[at]!]),
      ...hops.map((it): [ElementPattern, Variable] => [it.syntax, it.variable]),
    ];
  }

  #declareNode({ variable: name, labels }: NodePattern): Variable {
    const node = this.#declare(name, nodeKind(this.#scope.context.graph.schema, labels));
    this.nodes.add(node);
    const holds = () => hasLabels((node.value as Node).labels, labels);
    if (labels.length > 0) this.conditions.push({ reads: [node], holds, isLabelTest: true });
    return node;
  }

  #declare(name: string | undefined, kind: Kind): Variable {
    if (name === undefined || !this.#scope.variables.has(name)) {
      const variable = this.#scope.declare(name, new Variable(kind));
      this.fresh.add(variable);
      return variable;
    }
    const known = this.#scope.read(name);
    if (known.kind.is !== 'unknown' && known.kind.is !== kind.is)
      throw badQuery(`${name} is a ${known.kind.is}, and is used as a ${kind.is}`, 'use another name');
    return known;
  }

  #addProperties({ properties }: ElementPattern, variable: Variable): void {
    const scope = this.#scope;
    const kind = variable.kind.item ?? variable.kind;
    const hop = this.hops.find((it) => it.variable === variable && it.syntax.length);
    for (const [key, expression] of properties) {
      checkProperty(scope, kind, key);
      checkValues(scope.context.graph.schema, kind, key, [expression]);
      const { compiled: value, reads } = scope.tracking(() => compileExpression(expression, scope));
      const passes = (entity: Entity) => equals(entity.property(key), value()) === true;
      if (hop && !reads.some((it) => this.fresh.has(it))) hop.stepTests.push({ on: 'relationships', passes });
      else {
        const holds = () => (hop ? (variable.value as Entity[]).every(passes) : passes(variable.value as Entity));
        this.#push({ reads: [variable, ...reads], holds, lookups: [{ node: variable, key, value, reads }] });
      }
    }
  }

  #addCondition(expression: Expression): void {
    const scope = this.#scope;
    const { compiled: holds, reads } = scope.tracking(() => compileCondition(expression, scope));
    if (this.#addStepTest(expression)) return;
    const isEquality = expression.kind === 'binary' && expression.operator === '=';
    const sides = isEquality ? [expression.left, expression.right] : [];
    const lookups = sides.flatMap((side, at) => {
      if (side.kind !== 'property' || side.of.kind !== 'variable') return [];
      const { compiled: value, reads } = scope.tracking(() => compileExpression(sides[1 - at]!, scope));
      const node = scope.variables.get(side.of.name);
      return node ? [{ node, key: side.key, value, reads }] : [];
    });
    const isCostly = partsOf(expression).some(({ kind }) => kind === 'subquery');
    this.#push({ reads, holds, lookups, isCostly, isLabelTest: expression.kind === 'labels' });
  }

  /** Tests `all(x IN nodes(p) WHERE ...)` and its like at each step, so that a walk never takes a step that fails. */
  #addStepTest(expression: Expression): boolean {
    if (expression.kind !== 'quantifier' || !['all', 'none'].includes(expression.quantifier)) return false;
    const { list } = expression;
    const [on, subject] = list.kind === 'call' ? [list.name, list.args[0]] : ['relationships', list];
    if ((on !== 'nodes' && on !== 'relationships') || subject?.kind !== 'variable') return false;
    const variable = this.#scope.variables.get(subject.name);
    const hops =
      list.kind === 'call'
        ? this.paths.find((it) => it.variable === variable)?.hops
        : this.hops.filter((it) => it.variable === variable && it.syntax.length);
    if (!hops?.length) return false;
    const inner = this.#scope.nested();
    const item = inner.declare(expression.variable, new Variable());
    const { compiled: test, reads } = inner.tracking(() => compileExpression(expression.where!, inner));
    if (reads.some((it) => this.fresh.has(it))) return false;
    const passes = (entity: Entity) => {
      item.value = entity;
      return test() === (expression.quantifier === 'all');
    };
    for (const hop of hops) hop.stepTests.push({ on, passes });
    return true;
  }

  /** The shortest path that passes a test is not found by testing the shortest path. */
  #push(condition: Condition): void {
    const shortest = this.hops.filter(({ pattern }) => pattern.shortest);
    const paths = this.paths.filter(({ hops }) => shortest.includes(hops[0]!));
    if ([...shortest, ...paths].some(({ variable }) => condition.reads.includes(variable))) {
      const remedy = 'use all() or none() over its nodes or relationships, or filter afterwards: WITH * WHERE ...';
      throw unsupported('this condition on a shortest path', remedy);
    }
    this.conditions.push(condition);
  }
}

function conjuncts(expression: Expression | undefined): Expression[] {
  if (expression?.kind !== 'binary' || expression.operator !== 'AND') return expression ? [expression] : [];
  return [...conjuncts(expression.left), ...conjuncts(expression.right)];
}
