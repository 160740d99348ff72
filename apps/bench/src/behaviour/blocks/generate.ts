// Generates a program whose functions share a block, and says where the copies are.
import type { Dice } from '../../dice.ts';
import type { Language, Program } from '../program.ts';
import { drawFunctions, type Operand, PARAMETERS, type Statement } from './statements.ts';
import type { Syntax } from './syntaxes.ts';

const [OPENS, CLOSES] = ['<block', 'block>'];

/** The language, with programs of this kind in the place of its applications. */
export function withBlocks(language: Language, syntax: Syntax): Language {
  return { ...language, generate: (dice) => generate(syntax, dice) };
}

function generate(syntax: Syntax, dice: Dice): Program {
  const bodies = drawFunctions(dice, dice.between(2, 3));
  const names = bodies.map((_, at) => `task${at}`);
  const varied = dice.between(1, 30);
  const functions = bodies.flatMap((body, at) => {
    const printer = new Printer(syntax, dice.pick(['v', 'v', 'w'])!, (value) =>
      value === varied ? value + at : value,
    );
    const parameters = [...Array(PARAMETERS).keys()].map((it) => printer.name(it));
    return syntax.function(names[at]!, parameters, printer.all(body));
  });
  const lines: string[] = [];
  const blocks: Program['blocks'] = [];
  for (const line of syntax.program(functions, names)) {
    if (line.endsWith(OPENS)) blocks.push({ file: syntax.main, line: lines.length + 1, end_line: 0 });
    else if (line.endsWith(CLOSES)) blocks.at(-1)!.end_line = lines.length;
    else lines.push(line.replace(/^\t+/, (tabs) => syntax.step.repeat(tabs.length)));
  }
  const text = `${lines.join('\n')}\n`.replaceAll('\n', dice.chance(0.1) ? '\r\n' : '\n');
  const files = new Map([...syntax.manifests, [syntax.main, text]]);
  return { files, sources: [syntax.main], symbols: [], blocks };
}

class Printer {
  readonly #syntax: Syntax;
  readonly #prefix: string;
  readonly #vary: (literal: number) => number;
  #closures = 0;

  constructor(syntax: Syntax, prefix: string, vary: (literal: number) => number) {
    [this.#syntax, this.#prefix, this.#vary] = [syntax, prefix, vary];
  }

  name(variable: number): string {
    return this.#prefix + variable;
  }

  all(statements: readonly Statement[]): string[] {
    return statements.flatMap((it) => this.#lines(it));
  }

  #value(operands: readonly Operand[], modulus = 97): string {
    const texts = operands.map((it) => ('variable' in it ? this.name(it.variable) : this.#vary(it.literal)));
    return `(${texts.join(' + ')}) % ${modulus}`;
  }

  #lines(it: Statement): string[] {
    const syntax = this.#syntax;
    switch (it.kind) {
      case 'declare':
        return syntax.declare(this.name(it.target), this.#value(it.value));
      case 'assign':
      case 'add':
        return [`${this.name(it.target)} ${it.kind === 'add' ? '+=' : '='} ${this.#value(it.value)}${syntax.end}`];
      case 'print':
      case 'return':
      case 'fail':
        return [syntax[it.kind](this.#value(it.value))];
      case 'leave':
        return [syntax.leave];
      case 'if':
        return syntax.if(`${this.#value(it.value, 3)} == 0`, this.all(it.body), this.all(it.otherwise));
      case 'loop':
        return syntax.loop(this.name(it.target), this.all(it.body));
      case 'try':
        return syntax.try(this.all(it.body), this.all(it.otherwise));
      case 'closure':
        return syntax.closure(
          `step${this.#closures++}`,
          it.target === undefined ? undefined : this.name(it.target),
          this.#value(it.value),
        );
      case 'block':
        return [OPENS, ...this.all(it.body), CLOSES];
      default:
        return [it.kind + syntax.end];
    }
  }
}
