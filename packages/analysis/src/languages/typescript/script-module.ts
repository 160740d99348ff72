// A file's exports, through re-exports and CommonJS.
import { type Export, type FileFacts, Op, Want } from '@reforge/parser/internal';
import { derived, groupBy, memoize } from '../../base/collections.ts';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import type { Evaluation } from '../../graph/resolve/resolver.ts';
import { ANY_NAME, StarImports } from '../../graph/resolve/star-imports.ts';
import {
  type ModuleValue,
  OPAQUE,
  type Option,
  optionsOf,
  UNKNOWN_VALUE,
  unionOf,
  type Value,
} from '../../graph/resolve/values.ts';

export const exportsByName = derived(({ exports }: FileFacts) => groupBy(exports, ({ name }) => name));

/** The files behind each `export *`, and whether the module takes in anything else, and so may supply any name. */
const starTargets = derived((evaluation: Evaluation) =>
  memoize((file: SourceFile) => {
    const targets = (exportsByName(file.facts).get('*') ?? []).map(({ value }) => {
      const index = file.expressions.op(value) === Op.Import ? file.expressions.importIndex(value) : -1;
      const target = file.facts.imports[index]?.name === '' && evaluation.resolverOf(file).importTarget(file, index);
      return target && target.kind === 'files' ? target.files : undefined;
    });
    const isOpen = exportsByName(file.facts).has('=') || targets.includes(undefined);
    return { files: targets.flatMap((it) => it ?? []), isOpen };
  }),
);

const starsOf = derived(
  (evaluation: Evaluation) =>
    new StarImports<SourceFile>(
      evaluation.program.files.filter(
        ({ family, facts }) => family === 'javascript' && facts.exports.some(({ name }) => name === '*'),
      ),
      (file) => starTargets(evaluation)(file).files,
      (file) => [
        ...[...exportsByName(file.facts).keys()].filter((name) => name !== '*'),
        ...(starTargets(evaluation)(file).isOpen ? [ANY_NAME] : []),
      ],
    ),
);

export class ScriptModule implements ModuleValue {
  readonly kind = 'module';
  readonly #evaluation: Evaluation;
  readonly #file: SourceFile;
  readonly #sources = new Map<undefined, { modules: ScriptModule[]; others: Option[] }>();
  readonly #members = new Map<string, Value | undefined>();

  constructor(evaluation: Evaluation, file: SourceFile) {
    this.#evaluation = evaluation;
    this.#file = file;
  }

  /** What `module.exports` or `export =` was set to. */
  get itself(): Value | undefined {
    return this.#named('=');
  }

  member(name: string): Value | undefined {
    return this.#evaluation.remember(this.#members, name, () => this.#find(name));
  }

  #find(name: string): Value | undefined {
    const own = this.#named(name);
    if (own || name === 'default') return own ?? this.itself;
    const stars = exportsByName(this.#file.facts).has('*') ? starsOf(this.#evaluation) : undefined;
    const declaring = stars?.declaring(this.#file, name);
    // Of several that export the name the nearest wins, which only a walk can tell.
    if (!declaring || declaring.length > 1) return this.#search([this], name, true);
    const files = declaring.length === 1 ? declaring : [this.#file, ...stars!.declaring(this.#file, ANY_NAME)!];
    const modules = files.map((it) => this.#evaluation.resolverOf(it).moduleOf(it) as ScriptModule);
    return this.#search(modules, name, false);
  }

  #search(first: ScriptModule[], name: string, followsStars: boolean): Value | undefined {
    // A set visits what is added to it on the way, and each module once, so a loop of barrels ends.
    const modules = new Set(first);
    const indexed = new Set(followsStars ? [] : first);
    let guess: Value | undefined;
    for (const module of modules) {
      const own = module.#named(name);
      if (own) return own;
      const sources = module.#sourcesOfNames();
      for (const option of sources.others) {
        const found = this.#evaluation.findMember(option, name, Want.Any, this.#file);
        if (found && found !== OPAQUE && found !== UNKNOWN_VALUE) return found;
        if (found) guess = guess === UNKNOWN_VALUE ? guess : found;
      }
      if (!indexed.has(module) || starTargets(this.#evaluation)(module.#file).isOpen)
        for (const it of sources.modules) modules.add(it);
    }
    return guess;
  }

  /** What `export *` and `module.exports` take in. */
  #sourcesOfNames() {
    return this.#evaluation.remember(this.#sources, undefined, () => {
      const entries = ['*', '='].flatMap((it) => exportsByName(this.#file.facts).get(it) ?? []);
      const options = entries.flatMap((entry) => optionsOf(this.#valueOf(entry)));
      return {
        modules: options.filter((it) => it instanceof ScriptModule),
        others: [...new Set(options.filter((it) => !(it instanceof ScriptModule)))],
      };
    });
  }

  exported(): Set<SymbolId> {
    const symbols = new Set<SymbolId>();
    // True where the whole module is handed out; `export *` leaves out the default.
    const modules = new Map<ScriptModule, boolean>([[this, true]]);
    for (const [module, isWhole] of modules) {
      for (const entry of module.#file.facts.exports) {
        if (entry.name === 'default' && !isWhole) continue;
        for (const option of optionsOf(module.#valueOf(entry))) {
          if (option.kind === 'symbol') symbols.add(option.symbol);
          if (!(option instanceof ScriptModule) || modules.get(option)) continue;
          if (entry.name !== '*') modules.delete(option);
          modules.set(option, entry.name !== '*');
        }
      }
    }
    return symbols;
  }

  #named(name: string): Value | undefined {
    const entries = exportsByName(this.#file.facts).get(name);
    return entries && unionOf(entries.map((entry) => this.#valueOf(entry)));
  }

  #valueOf(entry: Export): Value {
    return this.#evaluation.evaluate(this.#file, entry.value);
  }
}
