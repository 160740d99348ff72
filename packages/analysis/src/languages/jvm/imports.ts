// Where imports and dotted names lead.
import { Op, Want } from '@reforge/parser/internal';
import { derived, memoize } from '../../base/collections.ts';
import { NO_SYMBOL, type SourceFile } from '../../graph/resolve/program.ts';
import type { Evaluation, ImportTarget } from '../../graph/resolve/resolver.ts';
import {
  type ModuleValue,
  OPAQUE,
  OUTSIDE_VALUE,
  symbolsOf,
  symbolsValue,
  UNKNOWN_VALUE,
  type Value,
} from '../../graph/resolve/values.ts';
import type { Interop } from './interop.ts';
import { isCapitalised } from './jvm-names.ts';
import type { Packages } from './packages.ts';

/** The part of a dotted name that a package declares, and the members that follow it. */
interface Head {
  value: Value;
  files: readonly SourceFile[];
  rest: string[];
}

const STANDARD = /^(?:java|kotlin)(?:\.|$)/;

/** The names that Android's build and the common annotation processors give to what they generate, less java.lang's. */
const GENERATED =
  /^(?!(?:String|Process)Builder$)(?:R|R2|BR|Res|BuildConfig|Manifest|Glide(?:App|Requests?)|Dagger\w+|Hilt_\w+|Auto(?:Value|OneOf|Annotation)_\w+|Immutable\w+|Q[A-Z]\w*|\w+(?:_\w*|Binding|Directions|Args|Impl|Builder|JsonAdapter|Grpc|OuterClass|Proto))$/;

export class Imports {
  readonly #evaluation: Evaluation;
  readonly #packages: Packages;
  readonly #interop: Interop;
  readonly #heads = memoize((file: SourceFile) =>
    file.facts.imports.map(({ specifier }) => this.#findHead(specifier, file)),
  );

  constructor(evaluation: Evaluation, packages: Packages, interop: Interop) {
    this.#evaluation = evaluation;
    this.#packages = packages;
    this.#interop = interop;
  }

  target(file: SourceFile, index: number): ImportTarget {
    const { specifier, name } = file.facts.imports[index]!;
    const head = this.#heads(file)[index];
    if (head) {
      const { program } = this.#evaluation;
      const declaring = symbolsOf(this.value(file, index))
        .map((it) => program.fileOf(it))
        .filter(({ role }) => role !== 'prelude');
      return { kind: 'files', files: declaring.length > 0 ? [...new Set(declaring)] : head.files };
    }
    const packageName = name === '*' ? specifier : packageOf(specifier);
    if (name === '*' && this.#packages.has(specifier)) {
      return { kind: 'package', files: specifier === file.facts.packageName ? [] : this.#namedBy(file, specifier) };
    }
    if (/\.(?:databinding|generated)\b/.test(packageName) && !/^androidx?\./.test(packageName))
      return { kind: 'asset' };
    if (!this.#packages.has(packageName) || this.#packages.isShared(packageName))
      return { kind: 'external', name: packageName };
    const missing = specifier.slice(packageName.length + 1).split('.')[0]!;
    const mayBeGenerated = GENERATED.test(missing) || this.#packages.mayGenerateFor(file);
    return mayBeGenerated ? { kind: 'asset' } : { kind: 'unresolved' };
  }

  /** For a wildcard, the class whose members it brings in. */
  value(file: SourceFile, index: number): Value {
    const { specifier, name } = file.facts.imports[index]!;
    const head = this.#heads(file)[index];
    if (!head) return this.#outside(packageOf(specifier), specifier, file);
    const member = (outer: Value, part: string, at: number) => {
      const want = at < head.rest.length - 1 || name === '*' ? Want.Type : Want.Any;
      return this.#interop.imported(outer, part, want, file) ?? UNKNOWN_VALUE;
    };
    return head.rest.reduce(member, head.value);
  }

  /** What a wildcard brings in under a name. */
  throughWildcard(file: SourceFile, index: number, name: string): Value | undefined {
    const { program } = this.#evaluation;
    const head = this.#heads(file)[index];
    if (!head) return this.declared(file.facts.imports[index]!.specifier, name, Want.Any, file);
    // Searching a class evaluates its supertypes, whose own names must not lead back to it.
    const mayHave =
      head.value.kind === 'module' || program.byName.get(name)?.some((it) => program.parent(it) !== NO_SYMBOL);
    return mayHave ? this.#interop.imported(this.value(file, index), name, Want.Any, file) : undefined;
  }

  /** A package, or the start of one's name, as the left side of a dot. */
  packageValue(name: string, from: SourceFile): ModuleValue {
    return {
      kind: 'module',
      exported: () => [],
      member: (part, want) => {
        const whole = name ? `${name}.${part}` : part;
        const declared = this.declared(name, part, want, from);
        if (declared) return declared;
        if (want < 0 && (this.#packages.hasPrefix(whole) || (STANDARD.test(whole) && !isCapitalised(part))))
          return this.packageValue(whole, from);
        return isCapitalised(part) ? this.#outside(name, whole, from) : UNKNOWN_VALUE;
      },
    };
  }

  /** What a package has under a name, as the language of `from` sees it. */
  declared(packageName: string, name: string, want: number, from: SourceFile): Value | undefined {
    const symbols = this.#evaluation.select(
      this.#packages.symbols(packageName, name, from),
      from.language === 'java' ? Want.Type : want,
    );
    if (symbols.length > 0 || from.language !== 'java') return symbolsValue(symbols);
    const files = this.#packages.facade(packageName, name, from);
    return files.length > 0 ? this.#interop.facade(files) : undefined;
  }

  /** A name that neither the repository nor an import declares. */
  undeclared(name: string, want: number, from: SourceFile): Value {
    if (name === '' || (want < 0 && (this.#packages.hasPrefix(name) || STANDARD.test(name))))
      return this.packageValue(name, from);
    // Anything may turn out to be an `Any`.
    if (name === 'Any' || GENERATED.test(name)) return UNKNOWN_VALUE;
    const standard = this.#evaluation.builtin(from, name, from.language === 'java' ? Want.Type : want);
    if (standard && (from.language === 'kotlin' || isCapitalised(name))) return standard;
    return isCapitalised(name) && /[a-z]/.test(name) ? OUTSIDE_VALUE : OPAQUE;
  }

  /** The files of a package that declare a name which `file` writes without a qualifier. */
  #namedBy(file: SourceFile, packageName: string): SourceFile[] {
    const { program } = this.#evaluation;
    const named = [...unqualifiedNames(file)].flatMap((name) => [
      ...this.#packages.symbols(packageName, name, file).map((it) => program.fileOf(it)),
      ...this.#packages.facade(packageName, name, file),
    ]);
    return [...new Set(named)];
  }

  #outside(packageName: string, specifier: string, from: SourceFile): Value {
    const name = specifier.slice(specifier.lastIndexOf('.') + 1);
    const standard = STANDARD.test(specifier) && isCapitalised(name) && this.#evaluation.builtin(from, name, Want.Type);
    // Generated code may extend the repository's own types.
    return (
      standard ||
      (this.#packages.has(packageName) || (GENERATED.test(name) && !STANDARD.test(specifier)) || !isCapitalised(name)
        ? OPAQUE
        : OUTSIDE_VALUE)
    );
  }

  #findHead(specifier: string, from: SourceFile): Head | undefined {
    const { program } = this.#evaluation;
    const parts = specifier.split('.');
    for (let at = parts.length - 1; at >= 0; at--) {
      const packageName = parts.slice(0, at).join('.');
      const rest = parts.slice(at + 1);
      const value = this.declared(packageName, parts[at]!, rest.length > 0 ? Want.Type : Want.Any, from);
      if (!value) continue;
      const files =
        value.kind === 'module'
          ? this.#packages.facade(packageName, parts[at]!, from)
          : symbolsOf(value).map((it) => program.fileOf(it));
      return { value, files, rest };
    }
    return undefined;
  }
}

/** In Kotlin, the name after a dot may be an extension's. */
const unqualifiedNames = derived(({ expressions, language }: SourceFile) => {
  const names = new Set<string>();
  for (let expr = 0; expr < expressions.count; expr++) {
    const op = expressions.op(expr);
    if (op === Op.Name || (op === Op.Member && language === 'kotlin')) names.add(expressions.name(expr));
  }
  return names;
});

/** All before the first capitalised part, or else before the last. */
function packageOf(specifier: string): string {
  const parts = specifier.split('.');
  return parts.slice(0, parts.findIndex(isCapitalised)).join('.');
}
