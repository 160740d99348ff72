// Writes a run of Go statements as a function, a method or a closure.
import type { Literal, Span } from '@reforge/parser/internal';
import {
  agreed,
  type Copy,
  constantExit,
  type Extraction,
  ending,
  localAt,
  refuse,
  returnsValue,
  type Slot,
} from '../../../edit/extract/extraction.ts';
import { camelCase } from '../../../edit/merge/writing.ts';
import { insertion, type Replacement } from '../../../edit/text/spans.ts';
import type { Extracting, Written } from '../../contract/extracting.ts';
import { constraintOf } from '../constraints.ts';
import { isTestFile } from '../modules.ts';
import { callOf, type Signal } from './calls.ts';
import { Spelling } from './spelling.ts';
import { importsOf, packageOf, Types } from './types.ts';

const INITIALISM = /^(?:id|url|uri|http|json|api|sql|html|xml|uid|ip)$/;
/** Standard functions that take a plain string, or any value. */
const TAKES_STRING =
  /^(?:errors|strings|slog|http\.Error|os|filepath|url)\b|\.(?:Header(?:\(\))?|Query\(\))\.(?:Get|Set|Add)$/;

export const extracting: Extracting = {
  unitOf: (file) => `${packageOf(file)} ${file.facts.packageName} ${isTestFile(file.path)} ${constraintOf(file)}`,
  meaningOf: (graph, file, name) => importsOf(graph, file).find((it) => it.name === name)?.home ?? '',
  passesReceivers: true,
  canShare: (_, local, place) => local.offset < place.start && local.name !== 'err' && local.kind !== 'result',
  spell,
  nameFor: spell,
  write: (extraction, model, place) => new Writer(extraction, model).write(place),
};

function spell(words: readonly string[]): string {
  return camelCase(words.map((it, at) => (at > 0 && INITIALISM.test(it) ? it.toUpperCase() : it)));
}

class Writer {
  readonly #extraction: Extraction;
  readonly #model: Copy;
  readonly #types: Types;
  readonly #spelling: Spelling;
  readonly #signal: Signal;

  constructor(extraction: Extraction, model: Copy) {
    this.#signal = signalOf(extraction);
    // After the block's own checks an error is nil, as it is after the call's.
    const isSignal = (index: number) => this.#signal === 'err' && extraction.names[index] === 'err';
    this.#extraction = { ...extraction, outputs: extraction.outputs.filter((it) => !isSignal(it)) };
    if (extraction.outputs.some(isSignal) && !extraction.copies.every(endsChecked))
      refuse('the block leaves an error that it has not checked');
    this.#model = model;
    this.#types = new Types(extraction);
    this.#spelling = new Spelling(extraction.graph, model);
  }

  write(place: Span): Written {
    const [extraction, signal] = [this.#extraction, this.#signal];
    const { name, names, home, outputs } = extraction;
    this.#checkLocals();
    const results = this.#results();
    const signature = `(${this.#parameters()})${results.length > 1 ? ` (${results.join(', ')})` : results.map((it) => ` ${it}`).join('')} {`;
    const values = [...outputs.map((it) => names[it]), ...(signal ? [signal === 'err' ? 'nil' : 'true'] : [])];
    const zeros = signal ? outputs.map((it) => this.#zeroOf(it)) : [];
    const { declarations, edits } = this.#declarations();
    const last = ending(this.#model, outputs, values.join(', '), /^\w+ := /);
    const exitText = (rest: string) => `return ${[...zeros, rest].join(', ')}`;
    const call = (copy: Copy) => callOf(extraction, copy, signal);
    return {
      head: [
        home === 'nested' ? `${name} := func${signature}` : `func ${this.#receiver(place)}${name}${signature}`,
        ...declarations,
      ],
      foot: [...last.lines, '}'],
      edits: [
        ...edits,
        ...last.edits,
        ...(signal ? this.#model.region.returns : []).map(({ start, end, rest }) =>
          rest ? { start, end: rest.start, text: exitText('') } : { start, end, text: exitText('false') },
        ),
      ],
      call,
      side: home === 'nested' ? 'before' : 'after',
      gap: 1,
      mendImports: (file, copies) => this.#spelling.mendImports(file, copies, copies.flatMap(call).join('\n')),
    };
  }

  #typeOf(index: number): string {
    const { copies, names } = this.#extraction;
    const types = copies.map(
      (it) => this.#types.of(localAt(it, index).value, it.file) ?? (names[index] === 'err' ? 'error' : undefined),
    );
    if (types.includes(undefined))
      refuse(`the type of ${names[index]} cannot be told for sure`, 'declare it with its type, and call again');
    if (new Set(types).size > 1)
      refuse(`${names[index]} has another type in each copy`, 'write a generic function, or leave the copies');
    return types[0]!;
  }

  #zeroOf(index: number): string {
    const type = this.#typeOf(index);
    const zero =
      this.#types.zeroOf(type) ?? refuse(`the zero value of ${this.#extraction.names[index]} cannot be told for sure`);
    return zero === '{}' ? `${this.#spelling.of(type)}{}` : zero;
  }

  #checkLocals(): void {
    const { copies, inputs, outputs, receiver, names } = this.#extraction;
    if (inputs.some((it) => names[it] === 'err' || names[it] === 'ok'))
      refuse('the block starts in the middle of a check');
    if (outputs.some((it) => names[it] === 'err' || names[it] === 'ok'))
      refuse('the block ends in the middle of a check');
    // A closure would go on seeing the copy, when the fields of the original change.
    const hasClosure = /\bfunc\(/.test(this.#model.source.code.slice(this.#model.region.start, this.#model.region.end));
    for (const index of [...inputs, ...outputs, ...(receiver === undefined ? [] : [receiver])]) {
      const isTouched = hasClosure || copies.some((it) => localAt(it, index).isTouched);
      if (
        isTouched &&
        !this.#types.isReference(this.#typeOf(index)) &&
        !this.#isPlainStruct(index, outputs.includes(index) && !hasClosure)
      )
        refuse(`${names[index]} would be copied, and the block may change it in place`, 'make it a pointer first');
    }
    const outermost = this.#model.region.locals.flatMap((it, at) => (it.isInner ? [] : names[at]));
    if (new Set(outermost).size < outermost.length)
      refuse('the block declares a variable that hides one which it uses');
    const imported = this.#model.file.facts.imports.find(({ specifier, name }) => specifier === 'C' || name === '*');
    if (imported && !agreed(copies, ({ file }) => file)) refuse('a file uses cgo or a dot import');
  }

  /** A struct that the block makes, and whose fields it only assigns, may be returned. */
  #isPlainStruct(index: number, isOutput: boolean): boolean {
    const { source, region } = this.#model;
    const { name, isDeclared } = localAt(this.#model, index);
    const isCalled = region.calls.some(({ callee }) => callee.startsWith(`${name}.`));
    return isOutput && isDeclared && !isCalled && !source.code.slice(region.start, region.end).includes(`&${name}.`);
  }

  #receiver(place: Span): string {
    const { receiver, names, copies } = this.#extraction;
    if (receiver === undefined) return '';
    const { owner } = copies.find(({ region }) => region.function.method!.start === place.start)!.region.function
      .method!;
    if (owner.includes('[')) refuse('the copies are methods of a generic type');
    return `(${names[receiver]} ${owner}) `;
  }

  /** The context comes first, and neighbours of one type share it. */
  #parameters(): string {
    const { inputs, slots, names } = this.#extraction;
    const all = [
      ...inputs.map((it) => ({ name: names[it]!, type: this.#typeOf(it) })),
      ...slots.map((it) => ({ name: it.name, type: this.#typeOfSlot(it) })),
    ];
    return all
      .map(({ name, type }, at) => (type === all[at + 1]?.type ? name : `${name} ${this.#spelling.of(type)}`))
      .join(', ');
  }

  #results(): string[] {
    const { copies, exit, outputs } = this.#extraction;
    const last = this.#signal ? [this.#signal === 'err' ? 'error' : 'bool'] : [];
    if (exit !== 'tail') return [...outputs.map((it) => this.#spelling.of(this.#typeOf(it))), ...last];
    const typesOf = ({ file, region }: Copy) =>
      region.function.signature.results!.map((it) => this.#types.written(it, file) ?? '?');
    const types = typesOf(this.#model);
    if (agreed(copies, (it) => typesOf(it).join()) === undefined || types.includes('?'))
      refuse('the functions around the copies have different results');
    const isBare = this.#model.region.returns.some((it) => !it.rest && it.constants.length === 0);
    if (isBare && types.length > 0) refuse('the block returns named results');
    return returnsValue(this.#model) ? types.map((it) => this.#spelling.of(it)) : [];
  }

  /** A constant takes its type from where it stands, so a parameter needs that type. */
  #typeOfSlot({ name, places }: Slot): string {
    const { file, region } = this.#model;
    const types = new Set(places.map((it) => this.#expected(region.literals[it]!, file)));
    const [type] = types;
    return types.size === 1 && type
      ? type
      : refuse(`the type of a parameter ${name} for ${region.literals[places[0]!]!.text} cannot be told for sure`);
  }

  #expected({ type, label, argument, text }: Literal, file: Copy['file']): string | undefined {
    const own = { string: 'string', integer: 'int', float: 'float64', boolean: 'bool' }[type];
    const { definitionAt } = this.#extraction;
    // The compiler checks a format only where it is a constant.
    const isFormat = argument && /f$/.test(argument.text) && (argument.position === 0 || /\s/.test(text));
    if (isFormat || /%[-+#\d.]*[a-zT]/.test(text)) return undefined;
    const offset = argument && 'offset' in argument.callee ? argument.callee.offset : label?.start;
    const defined = offset === undefined ? undefined : definitionAt(file, offset);
    if (!defined)
      return argument && (argument.text.startsWith('fmt.') || (own === 'string' && TAKES_STRING.test(argument.text)))
        ? own
        : undefined;
    const { parameters, value } = defined.signature;
    const origin = argument ? parameters[Math.min(argument.position, parameters.length - 1)]?.type : value;
    if (argument && parameters[argument.position]?.name === 'format') return undefined;
    const expected = origin && this.#types.of(origin, defined.file);
    return expected === 'any' || expected === 'interface{}' ? own : expected;
  }

  #declarations(): { declarations: string[]; edits: Replacement[] } {
    const { undeclared, names } = this.#extraction;
    const { region, source } = this.#model;
    const declarations: string[] = [];
    const edits = new Map<number, Replacement>();
    for (const index of undeclared) {
      const { opening, name } = localAt(this.#model, index);
      if (name === 'err' && region.uses.find((it) => it.local === index)!.declares) continue;
      // An error has the same type however it is declared.
      const isError =
        opening &&
        /^(?:_, )*err$/.test(source.slice(opening)) &&
        /^ = [\w.]+\(/.test(source.text.slice(opening.end, region.end));
      if (isError) edits.set(opening.end, insertion(opening.end + 1, ':'));
      else declarations.push(`\tvar ${names[index]} ${this.#spelling.of(this.#typeOf(index))}`);
    }
    this.#checkRedeclared();
    return { declarations, edits: [...edits.values()] };
  }

  /** Only an error has one type whether a copy declares it or reuses it. */
  #checkRedeclared(): void {
    const { copies, names } = this.#extraction;
    const unlike = names.find(
      (_, at) => names[at] !== 'err' && agreed(copies, (it) => localAt(it, at).isDeclared) === undefined,
    );
    if (unlike) refuse(`only some copies declare ${unlike}`);
  }
}

function signalOf({ copies, exit }: Extraction): Signal {
  if (exit !== 'early') return undefined;
  const { returns } = copies[0]!.region;
  const isUniform = copies.every((it) => constantExit(it) !== undefined);
  const endsInError = ({ region }: Copy) =>
    region.function.signature.results!.at(-1) === 'error' && region.returns.every((it) => it.isPresent);
  if (isUniform && copies.every(endsInError)) return 'err';
  const isNamed = ({ region }: Copy) =>
    region.function.signature.results!.length !== region.returns[0]!.constants.length;
  if (isUniform && !returns.some((it) => it.rest) && !copies.some(isNamed)) return 'ok';
  return refuse('the block may return other values than an error, or go on', 'let it return only errors');
}

/** Whether the last use of `err` in the block is inside a check that leaves. */
function endsChecked({ source, region }: Copy): boolean {
  const last = region.uses.findLast(
    (it) => region.locals[it.local]!.name === 'err' && !region.locals[it.local]!.isInner,
  )!;
  const statement = region.statements.findLast((it) => it.start <= last.start)!;
  const leaves = region.returns.some((it) => /^\s*\}$/.test(source.code.slice(it.end, statement.end)));
  return (
    leaves &&
    /^if (?:[^\n;]*; )?err != nil \{/.test(source.slice(statement)) &&
    !/\belse\b/.test(source.code.slice(statement.start, statement.end))
  );
}
