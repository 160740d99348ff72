// Names that the repository does not define: the standard library's and other crates'.
import { Want } from '@reforge/parser/internal';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { Evaluation } from '../../graph/resolve/resolver.ts';
import {
  type ModuleValue,
  OPAQUE,
  OUTSIDE_VALUE,
  symbolsOf,
  symbolsValue,
  type Value,
} from '../../graph/resolve/values.ts';

export const STANDARD_CRATES = new Set(['std', 'core', 'alloc', 'proc_macro', 'test']);

export const ALWAYS_IN_SCOPE = new Set(
  `Option Result Vec String Box Iterator IntoIterator DoubleEndedIterator ExactSizeIterator Future Copy Send Sized Sync
   Unpin Drop Fn FnMut FnOnce AsyncFn AsyncFnMut AsyncFnOnce ToOwned Clone PartialEq PartialOrd Eq Ord AsRef AsMut Into
   From TryInto TryFrom Default Extend FromIterator ToString bool char str f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32
   u64 u128 usize`.split(/\s+/),
);
const VARIANTS = new Map([
  ['Some', 'Option'],
  ['None', 'Option'],
  ['Ok', 'Result'],
  ['Err', 'Result'],
]);

/** Types that other crates define in the image of a standard one, with the prelude's type for each. */
const LOOKALIKES = new Map(
  Object.entries({
    Result: 'Result',
    Arc: 'Arc',
    HashMap: 'HashMap FxHashMap AHashMap FnvHashMap IndexMap',
    HashSet: 'HashSet FxHashSet AHashSet FnvHashSet IndexSet',
    LazyLock: 'Lazy',
    OnceLock: 'OnceCell',
    PlainLock: 'Mutex RwLock',
  }).flatMap(([type, names]) => names.split(' ').map((name) => [name, type])),
);

export class Outside {
  readonly #evaluation: Evaluation;
  readonly #anyFile: SourceFile;
  readonly #standard = this.#module((name, want) => this.builtin(name, want));
  readonly #other = this.#module((name) => (LOOKALIKES.has(name) ? this.builtin(LOOKALIKES.get(name)!) : undefined));

  constructor(evaluation: Evaluation, anyFile: SourceFile) {
    this.#evaluation = evaluation;
    this.#anyFile = anyFile;
  }

  /** It stands for the crate and for every module in it. */
  crate(name: string): ModuleValue {
    return STANDARD_CRATES.has(name) ? this.#standard : this.#other;
  }

  builtin(name: string, want: number = Want.Any): Value | undefined {
    return this.#evaluation.builtin(this.#anyFile, name, want === Want.Type ? want : Want.Any);
  }

  /** What a name means if no scope has it. */
  implicit(name: string, want: number): Value | undefined {
    if (want === Want.Macro) return undefined;
    const holder = VARIANTS.get(name);
    if (holder) return symbolsValue(this.#evaluation.program.children(symbolsOf(this.builtin(holder))[0]!, name));
    return ALWAYS_IN_SCOPE.has(name) ? (this.builtin(name) ?? OUTSIDE_VALUE) : undefined;
  }

  #module(known: (name: string, want: number) => Value | undefined): ModuleValue {
    const module: ModuleValue = {
      kind: 'module',
      exported: () => [],
      member(name, want) {
        if (want === Want.Macro) return OPAQUE;
        return known(name, want) ?? (/^[A-Z]/.test(name) ? OUTSIDE_VALUE : want === Want.Type ? module : OPAQUE);
      },
    };
    return module;
  }
}
