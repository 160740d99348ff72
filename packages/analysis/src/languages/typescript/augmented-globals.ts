// The platform's globals to which a repository adds members. They stay outside values: only what is added is its own.
import { memoize } from '../../base/collections.ts';
import type { Program, SymbolId } from '../../graph/resolve/program.ts';
import { type Marker, type Option, symbolsValue, type Value } from '../../graph/resolve/values.ts';

const PLATFORM =
  /^(?:Window|Document|Navigator|Screen|Location|Console|Performance|Storage|Node|Element|(?:HTML|SVG)\w*Element|\w*EventMap|HTMLElementTagNameMap|(?:Mouse|Keyboard|Touch|Pointer|Drag|Custom)?Event|EventTarget|File|Blob|Clipboard|\w*GlobalScope|CanvasRenderingContext2D|CSSStyleDeclaration|RequestInit|ImportMeta(?:Env)?|String|Number|Boolean|Date|Function|RegExp|Error|JSON|Math|Intl|NodeJS|JSX|React|Express|Cypress|Chai|jest)$/;

/** The interface that says what members a global value has. */
const TYPES = new Map([
  ...['window', 'self', 'globalThis', 'global'].map((name) => [name, 'Window'] as const),
  ['document', 'Document'],
  ['navigator', 'Navigator'],
]);

export class AugmentedGlobals {
  readonly #program: Program;
  readonly #declared: (name: string) => readonly SymbolId[];
  readonly #names = new Map<Option, string>();
  readonly #markerOf = memoize((name: string) => {
    const marker: Marker = { kind: 'outside' };
    this.#names.set(marker, name);
    return marker;
  });

  /** `declared` gives the repository's global declarations of a name. */
  constructor(program: Program, declared: (name: string) => readonly SymbolId[]) {
    this.#program = program;
    this.#declared = declared;
  }

  /** Undefined unless the name is the platform's, and the repository may add to it. */
  named(name: string): Value | undefined {
    const own = this.#declared(name);
    const type = TYPES.get(name);
    if (type && own.length === 0) return this.#markerOf(type);
    const adds = own.length > 0 && PLATFORM.test(name) && own.every((it) => this.#isAddition(it));
    return adds ? this.#markerOf(name) : undefined;
  }

  /** A member that the repository adds. Those of the global object include its declared variables and functions. */
  member(receiver: Option, name: string): Value | undefined {
    const type = this.#names.get(receiver);
    if (type === undefined) return undefined;
    const program = this.#program;
    const added = this.#declared(type).flatMap((it) => (this.#isAddition(it) ? program.children(it, name) : []));
    const isValue = (it: SymbolId) => /^(?:variable|function)$/.test(program.definition(it).kind);
    return symbolsValue(type === 'Window' ? [...added, ...this.#declared(name).filter(isValue)] : added);
  }

  #isAddition(symbol: SymbolId): boolean {
    const { kind } = this.#program.definition(symbol);
    return kind === 'interface' || kind === 'module';
  }
}
