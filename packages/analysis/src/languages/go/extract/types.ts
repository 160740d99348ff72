// Works out the exact type of a Go local, or gives up. Named types are kept as `{package}Name`, which any file can spell.
import type { Origin } from '@reforge/parser/internal';
import { folderOf } from '../../../base/paths.ts';
import type { Extraction } from '../../../edit/extract/extraction.ts';
import type { Graph } from '../../../graph/graph.ts';
import { isTypeKind, type SourceFile } from '../../../graph/resolve/program.ts';
import { FRAMEWORK_CONTEXT, STANDARD_REFERENCES, STANDARD_RESULTS } from './standard-types.ts';

const NUMBER = /^(?:u?int\d*|uintptr|float\d+|byte|rune|\{time\}Duration)$/;
const UNIVERSAL = /^(?:u?int\d*|uintptr|float\d+|byte|rune|string|bool|error|any|map|chan|func|interface|struct)$/;
const COMPARISON = /^(?:[<>]=?|[=!]=|&&|\|\||!)$/;
const MAX_DEPTH = 12;

/** A package of the repository goes by its folder, after a slash; any other by its import path. */
export function packageOf({ path }: SourceFile): string {
  return `/${folderOf(path)}`;
}

/** The file's imports, with the name and the package of each. */
export function importsOf(graph: Graph, file: SourceFile) {
  return file.facts.imports.map((it, index) => {
    const target = graph.importTargets(file)[index]!;
    const home = 'files' in target ? target.files[0] : undefined;
    const guessed = it.specifier
      .replace(/[./]v\d+$/, '')
      .split('/')
      .at(-1)!;
    return { ...it, name: it.alias || home?.facts.packageName || guessed, home: home ? packageOf(home) : it.specifier };
  });
}

export class Types {
  readonly #context: Pick<Extraction, 'graph' | 'definitionAt'>;

  constructor(context: Pick<Extraction, 'graph' | 'definitionAt'>) {
    this.#context = context;
  }

  of(origin: Origin, file: SourceFile, depth = 0): string | undefined {
    const types = this.#all(origin, file, depth + 1);
    return types?.length === 1 ? types[0] : undefined;
  }

  /** Undefined if it names a local type, a type parameter, a parameter or a field. */
  written(text: string, file: SourceFile): string | undefined {
    let isKnown = !/\n|\{\s*[^\s}]/.test(text);
    const type = text.replace(
      /(?:(\w+)\.)?\b([\p{L}_][\p{L}\w]*)/gu,
      (whole, qualifier: string | undefined, name: string) => {
        if (!qualifier && UNIVERSAL.test(name)) return whole;
        const home = qualifier
          ? importsOf(this.#context.graph, file).find((it) => it.name === qualifier)?.home
          : packageOf(file);
        isKnown &&=
          home !== undefined && (qualifier !== undefined || this.#definitionOf(`{${home}}${name}`) !== undefined);
        return `{${home}}${name}`;
      },
    );
    return isKnown ? type : undefined;
  }

  /** Whether a copy of a value behaves as the value does. */
  isReference(type: string): boolean {
    if (FRAMEWORK_CONTEXT.test(type)) return true;
    return (
      this.zeroOf(type) !== undefined &&
      (this.zeroOf(type) === 'nil' || !/^[{[]/.test(type) || type.startsWith('{time}'))
    );
  }

  /** With `{}` for that of a struct. */
  zeroOf(type: string, depth = 0): string | undefined {
    if (/^(?:\*|\[\]|map\[|chan\b|<-|func\b|interface\b|error$|any$)/.test(type) || STANDARD_REFERENCES.test(type))
      return 'nil';
    if (NUMBER.test(type)) return '0';
    if (type === 'string' || type === 'bool') return type === 'bool' ? 'false' : '""';
    if (type === '{time}Time') return '{}';
    const found = this.#definitionOf(type);
    if (!found || depth > MAX_DEPTH) return undefined;
    if (/^(?:struct|interface)\b/.test(found.text)) return found.text.startsWith('struct') ? '{}' : 'nil';
    const underlying = found.text.startsWith('func') ? 'func' : this.written(found.text, found.file);
    return underlying && this.zeroOf(underlying, depth + 1);
  }

  #definitionOf(type: string): { file: SourceFile; text: string } | undefined {
    const { program, texts } = this.#context.graph;
    const [, home, name = ''] = /^\{([^}]*)\}(\w+)$/.exec(type) ?? [];
    const isIt = (it: number) =>
      packageOf(program.fileOf(it)) === home &&
      isTypeKind(program.definition(it).kind) &&
      program.topLevel(program.fileOf(it), name).includes(it);
    const symbol = program.byName.get(name)?.find(isIt);
    if (symbol === undefined) return undefined;
    const [file, { nameStart, end }] = [program.fileOf(symbol), program.definition(symbol)];
    return {
      file,
      text: texts
        .read(file.path)
        .slice(nameStart + name.length, end)
        .replace(/^\s*=?\s*/, ''),
    };
  }

  #all(origin: Origin, file: SourceFile, depth: number): (string | undefined)[] | undefined {
    if (depth > MAX_DEPTH) return undefined;
    switch (origin.kind) {
      case 'type':
        return [this.written(origin.text, file)];
      case 'constant':
        return [origin.type];
      case 'variable':
        return [this.of(origin.variable.value, file, depth)];
      case 'name':
      case 'member':
        return this.#named(origin, file, depth);
      case 'call':
        return this.#called(origin, file, depth);
      case 'part':
        return [this.#parts(origin.of, file, depth)?.[origin.position]];
      case 'operation':
        return [this.#operated(origin, file, depth)];
      default:
        return undefined;
    }
  }

  #named(
    origin: Origin & { kind: 'name' | 'member' },
    file: SourceFile,
    depth: number,
  ): (string | undefined)[] | undefined {
    const defined = this.#context.definitionAt(file, origin.offset);
    if (defined) return defined.signature.results ? undefined : [this.of(defined.signature.value, defined.file, depth)];
    return this.#standard(origin, file, depth);
  }

  #standard(origin: Origin, file: SourceFile, depth: number): string[] | undefined {
    if (origin.kind !== 'member') return undefined;
    const { object, name } = origin;
    const home =
      object.kind === 'name'
        ? importsOf(this.#context.graph, file).find((it) => it.name === object.name)?.home
        : undefined;
    const owner = home ?? this.of(object, file, depth)?.replace(/^\*?\{(.*)\}/, '$1.');
    return owner === 'error' && name === 'Error' ? ['string'] : STANDARD_RESULTS.get(`${owner}.${name}`);
  }

  #called(
    { callee, arguments: values }: Origin & { kind: 'call' },
    file: SourceFile,
    depth: number,
  ): (string | undefined)[] | undefined {
    if (!('offset' in callee)) return undefined;
    const defined = this.#context.definitionAt(file, callee.offset);
    if (defined) {
      const { results, isGeneric } = defined.signature;
      if (results) return isGeneric ? undefined : results.map((it) => this.written(it, defined.file));
      const type = `{${packageOf(defined.file)}}${defined.name}`;
      return this.#definitionOf(type) && [type];
    }
    if (callee.kind === 'member') return this.#standard(callee, file, depth);
    if (callee.name === 'append') return [values[0] && this.of(values[0], file, depth)];
    return /^(?:len|cap|copy)$/.test(callee.name) ? ['int'] : UNIVERSAL.test(callee.name) ? [callee.name] : undefined;
  }

  #parts(origin: Origin, file: SourceFile, depth: number): (string | undefined)[] | undefined {
    if (origin.kind === 'call') return this.#all(origin, file, depth + 1);
    if (origin.kind !== 'operation' || origin.operator !== 'range') return [this.of(origin, file, depth), 'bool'];
    const whole = this.of(origin.operands[0]!, file, depth);
    return whole === 'string' ? ['int', 'rune'] : this.#entryOf(whole);
  }

  /** The types of a collection's keys and values. */
  #entryOf(type = ''): string[] | undefined {
    const named = this.#definitionOf(type);
    const [, key, value] =
      /^(?:map\[([^[\]]+)\]|\[\d*\])(.+)/.exec((named ? this.written(named.text, named.file) : type) ?? '') ?? [];
    return value ? [key ?? 'int', value] : undefined;
  }

  #operated(
    { operator, operands }: Origin & { kind: 'operation' },
    file: SourceFile,
    depth: number,
  ): string | undefined {
    if (COMPARISON.test(operator)) return 'bool';
    const types = operands.map((it) => this.of(it, file, depth));
    const [first] = types;
    if (operands.length === 2) {
      // A constant takes the type of the other side, and a named one may have no type of its own.
      const isTyped = (it: Origin) =>
        it.kind === 'call' || it.kind === 'part' || (it.kind === 'variable' && it.variable.kind !== 'fixed');
      const typed = types.find((it, at) => it && isTyped(operands[at]!) && (at === 0 || !/<<|>>/.test(operator)));
      return typed ?? (first === types[1] ? first : undefined);
    }
    if (operator === '[]') return this.#entryOf(first)?.[1];
    if (operator === '[:]') return first === 'string' || first?.startsWith('[]') ? first : undefined;
    if (operator === '*') return first?.startsWith('*') ? first.slice(1) : undefined;
    return operator === '&' ? first && `*${first}` : operator === '-' ? first : undefined;
  }
}
