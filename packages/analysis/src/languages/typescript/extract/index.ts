// Writes a run of a script's statements as a function, a method or a closure.
import type { Origin, Span } from '@reforge/parser/internal';
import {
  agreed,
  argumentsOf,
  type Copy,
  type Extraction,
  ending,
  type Guard,
  guardOf,
  localAt,
  refuse,
  returnsValue,
  wrapped,
} from '../../../edit/extract/extraction.ts';
import { camelCase } from '../../../edit/merge/writing.ts';
import { insertion, lastBefore, type Replacement } from '../../../edit/text/spans.ts';
import type { Extracting, Written } from '../../contract/extracting.ts';
import { listStyle } from '../list-style.ts';
import { callOf, semicolonOf } from './calls.ts';
import { checkNarrowing, isEvolving, mayNarrow } from './narrowing.ts';
import { mayBePromise, returnsPending } from './promises.ts';
import { isChoiceOfLiterals, pathOf, Types } from './types.ts';

const DECLARES_FUNCTION = /^(?:export\s+)?(?:default\s+)?(?:async\s+)?function\b/;

export const extracting: Extracting = {
  unitOf: ({ path }) => path,
  meaningOf: () => '',
  passesReceivers: false,
  // Inside a closure, the compiler forgets what it knew of a variable, and outside it does not see it assigned.
  canShare: (copy, { name, isWritten, hazard, value }) =>
    !isTyped(copy) ||
    ((!isWritten || hazard !== undefined) && (!mayNarrow(copy.region.known.before, name) || isPrimitiveState(value))),
  spell: camelCase,
  nameFor: (words, { copies }) => camelCase(copies[0]!.region.traits.has('hook') ? ['use', ...words.slice(1)] : words),
  write: (extraction, model, place) => new Writer(extraction, model, place).write(),
};

class Writer {
  readonly #extraction: Extraction;
  readonly #model: Copy;
  readonly #place: Span;
  readonly #guard: Guard | undefined;
  readonly #isAsync: boolean;

  constructor(extraction: Extraction, model: Copy, place: Span) {
    [this.#extraction, this.#model, this.#place] = [extraction, model, place];
    const { traits, function: holder } = model.region;
    this.#guard = extraction.exit === 'early' ? guardOf(extraction, isTestedTrue) : undefined;
    // In an async function a returned value may be a promise or not, which only another async function can pass on.
    const passesOn = extraction.exit === 'tail' && isTyped(model) && holder.isAsync && this.#result() !== '';
    this.#isAsync = traits.has('await') || passesOn;
  }

  write(): Written {
    const [extraction, model, guard] = [this.#extraction, this.#model, this.#guard];
    const { name, home, outputs } = extraction;
    for (const copy of extraction.copies) this.#check(copy);
    const isPacked = outputs.length > 1 || (this.#isAsync && !guard && outputs.some((it) => mayBePromise(model, it)));
    const { declarations, edits } = this.#declarations();
    const { open, arrow, close, side } = this.#frame();
    const end = semicolonOf(model);
    const value = this.#value(isPacked);
    const { region } = model;
    const last = ending(
      model,
      outputs,
      value && value + end,
      /^(?:const|let|var) [\w$]+ = (?![\s\S]*,\s*[\w$]+ =[^>=])/,
    );
    const failure = `return ${guard?.by === 'flag' ? 'false' : 'null'}${end}`;
    return {
      head: [
        ...wrapped(open, this.#parameters(), `${this.#result()}${arrow} {`, this.#room(model, this.#place)),
        ...declarations,
      ],
      foot: [...last.lines, close],
      edits: [
        ...edits,
        ...last.edits,
        ...(guard && guard.by !== 'value' ? region.returns : []).map(({ start, end }) => ({
          start,
          end,
          text: failure,
        })),
      ],
      call: (copy) => {
        const callee = home === 'method' ? `this.${name}` : name;
        const call = (before: string, after: string) =>
          wrapped(before + callee, argumentsOf(extraction, copy), after, this.#room(copy, copy.region));

        return callOf(extraction, copy, { guard, isPacked, isAsync: this.#isAsync, call });
      },
      side,
      gap: 1,
    };
  }

  #room({ source }: Copy, { start }: Span): number {
    const { width, isEnforced } = listStyle(this.#extraction.graph.tree, source);
    return (isEnforced ? width : Math.max(width, 100)) - source.indentOf(source.lineAt(start)).length;
  }

  #check(copy: Copy): void {
    const { name, home, inputs, outputs, exit } = this.#extraction;
    const { file, source, region } = copy;
    if (file.path.endsWith('.svelte')) refuse("Svelte's compiler follows variables only within their own statements");
    if (region.traits.has('hook') && (home !== 'top' || exit === 'early' || !/^use[A-Z]|^x+$/.test(name)))
      refuse(
        'the block calls hooks, so it can only become a hook',
        'give it a name that starts with use, and no early return',
      );
    if (exit === 'tail' && region.isGuarded && this.#isAsync && returnsPending(copy))
      refuse('the block may return a promise that its try does not wait for');
    const left = this.#extraction.undeclared
      .map((it) => localAt(copy, it))
      .find((it) => !it.isReadOutside && !it.isDeclared);
    if (left) refuse(`${left.name} would be declared and not used`, 'declare it inside the block first');
    if (!isTyped(copy)) return;
    const assignsField = /\bthis\.#?[\w$]+\s*=(?!=)/.test(source.code.slice(region.start, region.end));
    if (assignsField && region.function.method?.isConstructor)
      refuse('the compiler needs the constructor itself to assign its fields');
    const evolving = outputs.map((it) => localAt(copy, it)).find((it) => isEvolving(copy, it));
    if (evolving) refuse(`${evolving.name} takes its type from the code after the block`, 'give it a type annotation');
    const namesOf = (indexes: readonly number[]) => indexes.map((it) => localAt(copy, it).name);
    const states = region.locals.filter((it) => isPrimitiveState(it.value)).map((it) => it.name);
    checkNarrowing(copy, [...namesOf(inputs), ...states], [...namesOf(outputs), ...states]);
  }

  /** In the style of the function beside which it stands, as far as the order of running allows. */
  #frame(): { open: string; arrow: string; close: string; side: Written['side'] } {
    const { name, home, copies } = this.#extraction;
    const { source, region } = this.#model;
    const async = this.#isAsync ? 'async ' : '';
    if (home === 'method') {
      const { owner, isStatic } = region.function.method!;
      if (owner.startsWith('options')) return { open: async + name, arrow: '', close: '},', side: 'before' };
      return {
        open: `${isTyped(this.#model) ? 'private ' : ''}${isStatic ? 'static ' : ''}${async}${name}`,
        arrow: '',
        close: '}',
        side: 'after',
      };
    }
    const { list } = region.places.find(
      (it) =>
        it.list.start <= this.#place.start && this.#place.end <= it.list.end && it.isLocal === (home === 'nested'),
    )!;
    const holders = copies.flatMap((it) =>
      it.source === source ? it.region.places.filter((place) => place.list.start === list.start) : [],
    );
    const isHoisted = holders.some((it) => DECLARES_FUNCTION.test(source.slice(it)));
    const usesThis = region.traits.has('receiver');
    if (usesThis && isHoisted) refuse('the block uses this, and may run before a closure is defined');
    const isArrow = usesThis || (!isHoisted && /^\s*(?:export )?const \w+ = (?:async )?\(.*=>/m.test(source.code));
    if (isArrow)
      return { open: `const ${name} = ${async}`, arrow: ' =>', close: `}${semicolonOf(this.#model)}`, side: 'before' };
    // Nothing may come between a function and its overloads.
    const previous = lastBefore(source.statements, this.#place.start);
    const isOverloaded =
      previous && DECLARES_FUNCTION.test(source.slice(previous)) && !source.slice(previous).endsWith('}');
    return {
      open: `${async}function ${name}`,
      arrow: '',
      close: '}',
      side: isOverloaded && home === 'top' ? 'after' : 'before',
    };
  }

  #parameters(): string[] {
    const { copies, inputs, slots, names } = this.#extraction;
    if (!isTyped(this.#model)) return [...inputs.map((it) => names[it]!), ...slots.map((it) => it.name)];
    const typed = (name: string, read: (types: Types, copy: Copy) => (string | undefined)[]) => {
      const all = new Set(copies.flatMap((it) => read(new Types(this.#extraction, it), it)));
      if (all.has(undefined))
        refuse(`the type of ${name} cannot be told for sure`, 'give it a type annotation, and call again');
      if (all.size > 1) refuse(`${name} has another type in each copy`, 'write a function for what the types share');
      return `${name}: ${[...all][0]}`;
    };
    return [
      ...inputs.map((index) => typed(names[index]!, (types, copy) => [types.ofLocal(localAt(copy, index))])),
      ...slots.map(({ name, places }) =>
        typed(name, (types, { region }) => places.map((it) => types.expected(region.literals[it]!))),
      ),
    ];
  }

  /** Results are left to the compiler, but for those that took their type from the function's own. */
  #result(): string {
    const { copies, exit } = this.#extraction;
    const passesOn = exit === 'tail' ? returnsValue(this.#model) : this.#guard?.by === 'value';
    if (!isTyped(this.#model) || !passesOn) return '';
    const declared = ({ region }: Copy) => region.function.signature.results?.[0];
    if (!copies.some(declared)) {
      if (copies.some(mayWiden))
        refuse('the block returns literals that take their type from where its function is used');
      return '';
    }
    const type = agreed(copies, (it) => new Types(this.#extraction, it).written(declared(it) ?? 'this', it.file));
    const isAlike = agreed(copies, ({ region }) => region.function.isAsync) !== undefined;
    if (!type || !isAlike || exit !== 'tail')
      refuse('the block returns values that take their type from each function');
    return `: ${type}`;
  }

  #value(isPacked: boolean): string {
    const { outputs, names } = this.#extraction;
    if (this.#guard && this.#guard.by !== 'result') return this.#guard.by === 'flag' ? 'true' : 'null';
    const list = outputs.map((it) => names[it]).join(', ');
    const keepsLiterals =
      isTyped(this.#model) && outputs.some((it) => isChoiceOfLiterals(localAt(this.#model, it).value));
    return isPacked ? `{ ${list} }${keepsLiterals ? ' as const' : ''}` : list;
  }

  #declarations(): { declarations: string[]; edits: Replacement[] } {
    const { undeclared, names, copies } = this.#extraction;
    const model = this.#model;
    const unlike = names.find((_, at) => agreed(copies, (it) => localAt(it, at).isDeclared) === undefined);
    if (unlike) refuse(`only some copies declare ${unlike}`);
    const declarations: string[] = [];
    const edits: Replacement[] = [];
    for (const index of undeclared) {
      const { opening, name, value, keyword } = localAt(model, index);
      const written =
        value.kind === 'type' && value.isWritten
          ? new Types(this.#extraction, model).written(value.text, model.file)
          : '';
      if (written === undefined) refuse(`the type of ${name} cannot be written outside its function`);
      const type = written && `: ${written}`;
      const isConstant = model.region.uses.filter((it) => it.local === index && it.isWrite).length === 1;
      const word = keyword === 'var' ? 'var' : 'let';
      if (opening && model.source.slice(opening) === name)
        edits.push(
          insertion(opening.start, `${isConstant && word === 'let' ? 'const' : word} `),
          insertion(opening.end, type),
        );
      else declarations.push(`\t${word} ${names[index]}${type}${semicolonOf(model)}`);
    }
    return { declarations, edits };
  }
}

/** Only a declared function is sure to have no type expected of its result. */
function mayWiden({ source, region }: Copy): boolean {
  const holdsLiteral = (text: string) => /^[[{]/.test(text) && /^\[|[:?]\s*(?:["']|true\b|false\b|\[\w)/.test(text);
  const isDeclared =
    DECLARES_FUNCTION.test(source.slice(region.function)) &&
    source.codeBefore(region.function.start).search(/[(=:,]/) < 0;
  const isBound = /^(?:export )?const [\w$]+ =$/.test(source.codeBefore(region.function.start));
  return (
    !isDeclared &&
    !isBound &&
    !region.function.method &&
    region.returns.some(({ rest }) => rest && holdsLiteral(source.slice(rest)))
  );
}

function isTyped({ file, source }: Copy): boolean {
  return (
    file.language === 'typescript' || file.path.endsWith('.astro') || /<script[^>]*lang=["']tsx?["']/.test(source.text)
  );
}

/** State that starts as a string, a number or a flag has that type whatever is tested. */
function isPrimitiveState(origin: Origin): boolean {
  if (origin.kind === 'type') return /^(?:string|number|boolean)$/.test(origin.text);
  if (origin.kind !== 'part' || origin.of.kind !== 'call' || !pathOf(origin.of.callee).endsWith('useState'))
    return false;
  const [initial] = origin.of.arguments;
  return origin.of.typeArguments.length === 0 && initial?.kind === 'constant';
}

/** A test against null would let a zero or an empty string through. */
function isTestedTrue({ source, region }: Copy, name: string): boolean {
  const isConstant = region.locals.some((it) => it.name === name && it.keyword === 'const');
  const isAsked = region.statements.some((it) =>
    [')', ' ||'].some((end) => source.slice(it).startsWith(`if (!${name}${end}`)),
  );
  return isConstant && isAsked && region.known.after.some((it) => it.path === name && it.finding === 'present');
}
