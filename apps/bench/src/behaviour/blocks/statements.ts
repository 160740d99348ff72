// Draws random statements over a few integer variables, in a form that each language can print.
import type { Dice } from '../../dice.ts';

/** Variables go by their number, so that each copy of a block can give them other names. */
export type Operand = { variable: number } | { literal: number };

export type Statement =
  | { kind: 'declare' | 'assign' | 'add'; target: number; value: Operand[] }
  | { kind: 'print' | 'return' | 'fail'; value: Operand[] }
  | { kind: 'leave' | 'break' | 'continue' }
  | { kind: 'if'; value: Operand[]; body: Statement[]; otherwise: Statement[] }
  | { kind: 'loop'; target: number; body: Statement[] }
  | { kind: 'try'; body: Statement[]; otherwise: Statement[] }
  /** A closure that runs at once, and again when the program ends. It may change `target`. */
  | { kind: 'closure'; target: number | undefined; value: Operand[] }
  /** Where the copy stands. */
  | { kind: 'block'; body: Statement[] };

interface Scope {
  /** Those that may be assigned. */
  variables: number[];
  isInLoop: boolean;
  depth: number;
}

class Drawer {
  readonly #dice: Dice;
  #count: number;

  /** The first `parameters` variables are the function's. */
  constructor(dice: Dice, parameters: number) {
    [this.#dice, this.#count] = [dice, parameters];
  }

  /** Adds what they declare to the scope. */
  statements(scope: Scope, count: number): Statement[] {
    return Array.from({ length: count }, () => this.#statement(scope));
  }

  value({ variables }: Scope): Operand[] {
    const dice = this.#dice;
    // The latest variables are the likeliest, as in real code.
    const variable = () => ({ variable: dice.pick(dice.chance(0.6) ? variables.slice(-2) : variables)! });
    return [variable(), dice.chance(0.5) ? variable() : { literal: dice.between(1, 9) }];
  }

  fresh(): number {
    return this.#count++;
  }

  #statement(scope: Scope): Statement {
    const dice = this.#dice;
    const value = this.value(scope);
    const inner = (isInLoop = scope.isInLoop) =>
      this.statements({ variables: [...scope.variables], isInLoop, depth: scope.depth + 1 }, dice.between(1, 2));
    const roll = dice.between(0, scope.depth > 1 ? 12 : 19);
    if (roll < 4) {
      scope.variables.push(this.fresh());
      return { kind: 'declare', target: scope.variables.at(-1)!, value };
    }
    if (roll < 8) return { kind: roll < 6 ? 'assign' : 'add', target: dice.pick(scope.variables)!, value };
    if (roll < 12) return { kind: 'print', value };
    if (roll === 12)
      return { kind: 'closure', target: dice.chance(0.3) ? dice.pick(scope.variables) : undefined, value };
    if (roll < 15) return { kind: 'if', value, body: inner(), otherwise: dice.chance(0.5) ? inner() : [] };
    if (roll < 18) return { kind: 'if', value, body: [this.#exit(scope)], otherwise: [] };
    return roll === 18
      ? { kind: 'loop', target: this.fresh(), body: inner(true) }
      : { kind: 'try', body: inner(), otherwise: inner() };
  }

  #exit(scope: Scope): Statement {
    const kind = this.#dice.pick([
      'leave',
      'leave',
      'fail',
      'fail',
      'return',
      ...(scope.isInLoop ? (['break', 'continue'] as const) : []),
    ] as const)!;
    return kind === 'return' || kind === 'fail' ? { kind, value: this.value(scope) } : { kind };
  }
}

export const PARAMETERS = 2;

/** The bodies of some functions, each of which holds the same block among other code. */
export function drawFunctions(dice: Dice, count: number): Statement[][] {
  const drawer = new Drawer(dice, PARAMETERS);
  const parameters = [...Array(PARAMETERS).keys()];
  const shared = [drawer.fresh(), drawer.fresh()];
  const scope = { variables: [...parameters, ...shared], isInLoop: false, depth: 0 };
  const block = drawer.statements(scope, dice.between(6, 9));
  const isLast = dice.chance(0.2);
  if (isLast) block.push({ kind: 'return', value: drawer.value(scope) });
  return Array.from({ length: count }, () => {
    const outer = { variables: [...parameters], isInLoop: false, depth: 1 };
    const head = shared.map((target): Statement => ({ kind: 'declare', target, value: drawer.value(outer) }));
    const around = (most: number) =>
      drawer.statements({ ...outer, variables: [...parameters, ...shared] }, dice.between(0, most));
    const after = isLast
      ? []
      : drawer.statements({ ...scope, variables: [...scope.variables], depth: 1 }, dice.between(0, 2));
    const body: Statement[] = [{ kind: 'block', body: block }, ...after];
    const wrappers: Statement[][] = [
      body,
      body,
      [{ kind: 'loop', target: drawer.fresh(), body: [...around(1), ...body] }],
      [{ kind: 'try', body, otherwise: [{ kind: 'print', value: drawer.value({ ...outer, variables: shared }) }] }],
      [{ kind: 'if', value: drawer.value(outer), body, otherwise: around(1) }],
    ];
    const middle = dice.pick(wrappers)!;
    const end: Statement[] = [
      ...around(1),
      { kind: 'return', value: drawer.value({ ...outer, variables: [...parameters, ...shared] }) },
    ];
    return [...head, ...around(2), ...middle, ...(isLast && middle === body ? [] : end)];
  });
}
