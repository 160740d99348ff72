// Works out a TypeScript type for a local that a copy's file can spell, or gives up.
import { EMPTY, type Literal, type Origin, type Variable, Want } from '@reforge/parser/internal';
import type { Copy, Defined, Extraction } from '../../../edit/extract/extraction.ts';
import { settingsAbove } from '../../../edit/text/formatting.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import { symbolsOf } from '../../../graph/resolve/values.ts';
import { isWide, mayNarrow, withoutNull } from './narrowing.ts';

const KEYWORD =
  /^(?:string|number|boolean|bigint|symbol|object|any|unknown|never|void|null|undefined|true|false|keyof|typeof|readonly)$/;
const COMPARISON = /^(?:[<>]=?|[=!]==?|!|in|instanceof)$/;
const GLOBAL_CALLS: Record<string, string> = {
  String: 'string',
  Number: 'number',
  Boolean: 'boolean',
  parseInt: 'number',
  parseFloat: 'number',
  encodeURIComponent: 'string',
  fetch: 'Promise<Response>',
  'JSON.stringify': 'string',
  'JSON.parse': 'any',
  'Date.now': 'number',
};
const STRING_METHOD = /^(?:trim\w*|to(?:Lower|Upper)Case|replace(?:All)?|slice|substring|pad(?:Start|End))$/;
/** Hooks of common libraries that have one signature. */
const PLAIN_HOOK = /^use(?:Router|Route|Navigate|Location|QueryClient)$/;
const MAX_LENGTH = 70;
const MAX_DEPTH = 10;

export class Types {
  readonly #context: Pick<Extraction, 'graph' | 'definitionAt'>;
  readonly #copy: Copy;

  constructor(context: Pick<Extraction, 'graph' | 'definitionAt'>, copy: Copy) {
    [this.#context, this.#copy] = [context, copy];
  }

  /** As it is where the block starts. */
  ofLocal(variable: Variable & { isReassigned: boolean }): string | undefined {
    const type = this.#setter(variable) ?? this.#declared(variable, 0);
    if (!type || !isWide(type)) return type;
    // An assignment narrows too.
    const isAssigned =
      variable.isReassigned ||
      (variable.kind === 'variable' && variable.value.kind === 'type' && variable.value.isWritten);
    if (isAssigned && /\|/.test(type)) return undefined;
    const tests = this.#copy.region.known.before.filter(({ path }) => path === variable.name);
    if (tests.some(({ finding }) => finding === 'kind')) return undefined;
    return tests.some(({ finding }) => finding === 'present') ? withoutNull(type) : type;
  }

  /** What may stand where the literal does. A union of literals may be expected wherever nothing says otherwise. */
  expected({ type, text, label, argument, isInMarkup }: Literal): string | undefined {
    const offset = argument && 'offset' in argument.callee ? argument.callee.offset : label?.start;
    const defined = offset === undefined ? undefined : this.#context.definitionAt(this.#copy.file, offset);
    const origin = argument ? defined?.signature.parameters[argument.position]?.type : defined?.signature.value;
    const declared = origin?.kind === 'type' ? this.written(origin.text, defined!.file) : undefined;
    const own = type === 'float' ? 'number' : type;
    if (declared && !/^(?:any|unknown)$/.test(declared)) return declared.split(' | ').includes(own) ? own : declared;
    const isPlain =
      declared || /^(?:console\.\w+|\w*Error|(?:local|session)Storage\.\w+|setTimeout)$/.test(argument?.text ?? '');
    const isProse = type === 'string' && (/\w[ :]+\w/.test(text) || (isInMarkup && !label));
    return isPlain || isProse ? own : undefined;
  }

  /** The text, if its names mean the same at the top of the copy's file. */
  written(text: string, from: SourceFile): string | undefined {
    const bare = text.replace(/"[^"]*"|'[^']*'|[\w$]+\??:|\.[\w$]+/g, ' ');
    const words = (bare.match(/[A-Za-z_$][\w$]*/g) ?? []).filter((it) => !KEYWORD.test(it));
    const isShort = text.length <= MAX_LENGTH && !/\n|\bimport\(|\bis\b|\basserts\b/.test(text);
    return isShort && words.every((it) => this.#meansSame(it, from)) ? text : undefined;
  }

  #meansSame(name: string, from: SourceFile): boolean {
    const { evaluator, program, texts } = this.#context.graph;
    const { file } = this.#copy;
    const importOf = (it: SourceFile) => it.facts.imports.find(({ alias }) => alias === name);
    const binds = (it: SourceFile) => importOf(it) !== undefined || program.topLevel(it, name).length > 0;
    if (!binds(from)) {
      const isLocal = new RegExp(
        `\\b(?:type|interface|class|enum) ${name}\\b|\\b${name} extends\\b|(?:function \\w+|class \\w+|= (?:async )?)<[^>]*\\b${name}\\b`,
      );
      return /^[A-Z][a-z]|^[A-Z]{3}/.test(name) && !binds(file) && !isLocal.test(texts.read(from.path));
    }
    if (from === file) return true;
    const [theirs, ours] = [from, file].map((it) =>
      symbolsOf(evaluator.resolverOf(it).lookup(it, name, Want.Type, EMPTY)).join(),
    );
    if (theirs) return theirs === ours && binds(file);
    const [a, b] = [importOf(from), importOf(file)];
    return a !== undefined && !a.specifier.startsWith('.') && a.specifier === b?.specifier && a.name === b.name;
  }

  #declared({ value, keyword }: Variable, depth: number): string | undefined {
    // A constant keeps the type of its very literal.
    if (keyword === 'const' && isChoiceOfLiterals(value)) return undefined;
    const type = this.#of(value, depth + 1);
    return type && type.length <= MAX_LENGTH && !/^(?:null|undefined)$/.test(type) ? type : undefined;
  }

  #of(origin: Origin, depth: number): string | undefined {
    if (depth > MAX_DEPTH) return undefined;
    switch (origin.kind) {
      case 'type':
        return this.written(origin.text, this.#copy.file);
      case 'constant':
        return origin.type;
      case 'variable':
        return this.#unnarrowed(origin.variable.name, this.#declared(origin.variable, depth));
      case 'name':
        return this.#unnarrowed(origin.name, this.#held(this.#definition(origin)));
      case 'member':
        return this.#unnarrowed(pathOf(origin), this.#member(origin, depth));
      case 'call':
        return this.#called(origin, depth);
      case 'part':
        return this.#state(origin);
      case 'operation':
        return this.#operated(origin, depth);
      default:
        return undefined;
    }
  }

  /** Whether a test came before the value was taken, or after, is not known. */
  #unnarrowed(path: string, type: string | undefined): string | undefined {
    return type && mayNarrow(this.#copy.region.known.before, path) && isWide(type) ? undefined : type;
  }

  #definition(origin: Origin): Defined | undefined {
    return 'offset' in origin ? this.#context.definitionAt(this.#copy.file, origin.offset) : undefined;
  }

  #held(defined: Defined | undefined): string | undefined {
    const value = defined?.signature.value;
    const isOptional = value?.kind === 'operation' && value.operator === 'optional';
    const origin = isOptional ? value.operands[0]! : value;
    const type = origin?.kind === 'type' ? this.written(origin.text, defined!.file) : undefined;
    return type && isOptional ? orUndefined(type) : type;
  }

  /** The type of what a member is read from, which is therefore not null. */
  #owner(origin: Origin, depth: number): string | undefined {
    const tests = this.#copy.region.known.before;
    const path = pathOf(origin);
    if (tests.some((it) => it.finding === 'kind' && (it.path === path || it.path.startsWith(`${path}.`))))
      return undefined;
    const type = origin.kind === 'variable' ? this.#declared(origin.variable, depth) : this.#of(origin, depth + 1);
    return type && withoutNull(type);
  }

  #member(origin: Origin & { kind: 'member' }, depth: number): string | undefined {
    const owner = this.#owner(origin.object, depth);
    if (owner === 'any') return owner;
    if (origin.name === 'length' && (owner === 'string' || owner?.endsWith('[]'))) return 'number';
    const isDerived = owner !== undefined && /Partial|Required|Readonly|\|/.test(owner);
    const own = isDerived ? undefined : this.#held(this.#definition(origin));
    const quote = /from (['"])/.exec(this.#copy.source.text)?.[1] ?? "'";
    return own ?? (owner && /^[A-Z][\w.]*$/.test(owner) ? `${owner}[${quote}${origin.name}${quote}]` : undefined);
  }

  #called(origin: Origin & { kind: 'call' }, depth: number): string | undefined {
    const { callee } = origin;
    const defined = this.#definition(callee);
    if (defined) {
      const { results, isGeneric } = defined.signature;
      if (!results || isGeneric) return undefined;
      const declared = results[0] && this.written(results[0], defined.file);
      return declared || (callee.kind === 'name' ? `ReturnType<typeof ${callee.name}>` : undefined);
    }
    const path = pathOf(callee);
    if (Object.hasOwn(GLOBAL_CALLS, path) && this.#isGlobal(path.split('.')[0]!)) return GLOBAL_CALLS[path];
    if (PLAIN_HOOK.test(path) && origin.typeArguments.length === 0) return `ReturnType<typeof ${path}>`;
    if (path.startsWith('Math.')) return 'number';
    const owner = callee.kind === 'member' ? this.#owner(callee.object, depth) : undefined;
    if (callee.kind !== 'member' || !owner) return undefined;
    if (owner === 'any' || (owner === 'Response' && callee.name === 'json')) return owner === 'any' ? owner : undefined;
    if (owner === 'string')
      return STRING_METHOD.test(callee.name) ? owner : callee.name === 'split' ? 'string[]' : undefined;
    const element = elementOf(owner);
    if (element && callee.name === 'find' && !element.includes('|')) return orUndefined(element);
    return element && !element.includes('|') && /^(?:filter|slice|sort)$/.test(callee.name) ? owner : undefined;
  }

  #isGlobal(name: string): boolean {
    const { file } = this.#copy;
    return !file.facts.imports.some(({ alias }) => alias === name);
  }

  /** Of state, where the block only gives it values and never an updater. */
  #setter({ name, value }: Variable): string | undefined {
    const { source, region } = this.#copy;
    const type = value.kind === 'part' && value.position === 1 ? this.#state({ ...value, position: 0 }) : undefined;
    const takesUpdater = new RegExp(`\\b${name}\\b(?!\\()|\\b${name}\\(\\s*(?:\\(|\\w+ =>|function)`).test(
      source.code.slice(region.start, region.end),
    );
    return type && !takesUpdater && !/^(?:null|undefined)$/.test(type) ? `(value: ${type}) => void` : undefined;
  }

  /** The value of `useState`. */
  #state({ of, position }: Origin & { kind: 'part' }): string | undefined {
    if (of.kind !== 'call' || !/^(?:React\.)?useState$/.test(pathOf(of.callee)) || position !== 0) return undefined;
    const [[type], [initial]] = [of.typeArguments, of.arguments];
    if (!type) return initial?.kind === 'constant' ? initial.type : undefined;
    const written = this.written(type, this.#copy.file);
    return written && !initial ? orUndefined(written) : written;
  }

  #operated({ operator, operands }: Origin & { kind: 'operation' }, depth: number): string | undefined {
    if (COMPARISON.test(operator)) return 'boolean';
    if (operator === 'caught') return this.#caught();
    if (operator === 'new') return this.#constructed(operands[0] as Origin & { kind: 'call' });
    if (operator === 'element') return elementOf(this.#owner(operands[0]!, depth) ?? '');
    const [first, second] = operands.map((it) => this.#of(it, depth + 1));
    if (operator === '+' && (first === 'string' || second === 'string')) return 'string';
    if (/^[-+*/%]$/.test(operator))
      return [first, second].includes('number') && (operator !== '+' || first === second) ? 'number' : undefined;
    if (!first) return undefined;
    if (operator === 'optional') return orUndefined(first);
    if (operator === 'present') return withoutNull(first);
    if (operator === 'await')
      return /^Promise<(.*)>$/.exec(first)?.[1] ?? (first.startsWith('ReturnType') ? `Awaited<${first}>` : undefined);
    const kept = operator === '??' || operator === '||' ? withoutNull(first) : first;
    return /^(?:\?\?|\|\||&&|\?:)$/.test(operator) && kept === second ? kept : undefined;
  }

  #constructed({ callee, typeArguments }: Origin & { kind: 'call' }): string | undefined {
    const name = pathOf(callee);
    if (typeArguments.length > 0) return this.written(`${name}<${typeArguments.join(', ')}>`, this.#copy.file);
    const defined = this.#definition(callee);
    const isPlain = defined
      ? defined.kind === 'class' &&
        !this.#context.graph.texts.read(defined.file.path).includes(`class ${defined.name}<`)
      : /^(?:Date|URL|URLSearchParams|FormData|Headers|AbortController|RegExp|Error)$/.test(name);
    return isPlain ? this.written(name, this.#copy.file) : undefined;
  }

  /** What is caught is `any` unless the compiler is strict. */
  #caught(): string | undefined {
    const { source, region } = this.#copy;
    const code = source.code.slice(region.start, region.end);
    const [name] = region.locals
      .filter(({ value }) => value.kind === 'operation' && value.operator === 'caught')
      .map((it) => it.name);
    if (name && !/\b(?:instanceof|typeof|is[A-Z])/.test(code) && new RegExp(`\\b${name}\\??\\.`).test(code))
      return 'any';
    if (
      name &&
      code.includes(`${name} instanceof Error ?`) &&
      code.split(`${name}.`).length <= code.split('instanceof').length
    )
      return 'unknown';
    const [settings = ''] = settingsAbove(this.#context.graph.tree, this.#copy.file.path, ['tsconfig.json']);
    return /^\s*"strict":\s*true/m.test(settings) && !settings.includes('useUnknownInCatchVariables')
      ? 'unknown'
      : undefined;
  }
}

export function pathOf(origin: Origin): string {
  if (origin.kind === 'variable') return origin.variable.name;
  if (origin.kind === 'member') return `${pathOf(origin.object)}.${origin.name}`;
  return origin.kind === 'name' ? origin.name : 'this';
}

export function isChoiceOfLiterals(origin: Origin): boolean {
  const isLiteral = (it: Origin) => (it.kind === 'constant' && it.type === 'string') || isChoiceOfLiterals(it);
  return origin.kind === 'operation' && origin.operator === '?:' && origin.operands.every(isLiteral);
}

function elementOf(type: string): string | undefined {
  if (type === 'any') return undefined;
  return (/^(?:readonly )?([\w.]+(?:<[^|]*>)?(?:\[\])*)\[\]$/.exec(type) ??
    /^(?:Readonly)?(?:Array|Set)<([^<>]*)>$/.exec(type))?.[1];
}

function orUndefined(type: string): string {
  if (/\bundefined$|^(?:any|unknown)$/.test(type)) return type;
  return `${type.includes('=>') ? `(${type})` : type} | undefined`;
}
