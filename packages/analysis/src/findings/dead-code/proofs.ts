// The proof that makes a finding `high`, or what stands in its way.
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import type { Loader } from '../../graph/support.ts';
import type { View } from '../../graph/view.ts';
import type { Liveness } from '../../liveness/liveness.ts';
import { unknownEntryFinder } from '../../liveness/loaders/entry-points.ts';
import { OpenProjects } from '../../liveness/loaders/open-projects.ts';
import { conventionsIn } from './conventions.ts';
import { coverageIn } from './coverage.ts';
import { Doubts } from './doubts.ts';
import type { Proof } from './findings.ts';
import type { Groups } from './groups.ts';

/** What is not known. */
export interface Doubt {
  /** It completes "but ...". */
  text: string;
  /** The loader that reforge.toml would have to declare. Without one, it would have to list the subject as an entry. */
  loader?: string;
}

export type Judgement = { proof: Proof; doubt?: never } | { doubt: Doubt; proof?: never };

export class Proofs {
  readonly projects: OpenProjects;
  readonly doubts: Doubts;
  readonly #view: View;
  readonly #coverage: ReturnType<typeof coverageIn>;
  readonly #conventions: ReturnType<typeof conventionsIn>;
  readonly #aboutEntries: (file: SourceFile) => string | undefined;

  constructor(view: View, liveness: Liveness, groups: Groups) {
    const unreferenced = groups.units.filter((it) => groups.usersOf(it).length === 0);
    this.#view = view;
    this.#coverage = coverageIn(view);
    this.#conventions = conventionsIn(view.graph, liveness, unreferenced);
    this.#aboutEntries = unknownEntryFinder(view.graph, liveness);
    this.projects = new OpenProjects(view.graph, liveness);
    this.doubts = new Doubts(view.graph, liveness, this.projects, groups.units, (path) => view.show(path));
  }

  /** The proof for a member holds only if `doubts.aboutEscape` finds nothing. */
  forSymbol(symbol: SymbolId): Judgement {
    const { program, evaluator } = this.#view.graph;
    const text = this.doubts.about(symbol) ?? this.#coverage.aboutSymbol(symbol);
    if (text !== undefined) return { doubt: { text } };
    if (this.doubts.isSealed(symbol)) return this.#unlessConvention(symbol, 'sealed');
    const picker = this.projects.pickerOf(symbol);
    if (picker) return { doubt: aboutLoader(picker) };
    const holder = evaluator.holderOf(symbol);
    const isMember = holder !== NO_SYMBOL && program.definition(holder).kind !== 'module';
    // A loader that can find the type can call its members.
    const doubt = isMember && this.doubts.isSealed(holder) ? undefined : this.#aboutProject(program.fileOf(symbol));
    return doubt ? { doubt } : this.#unlessConvention(symbol, isMember ? 'type_never_leaves' : 'closed_project');
  }

  #unlessConvention(symbol: SymbolId, proof: Proof): Judgement {
    const text = this.#conventions.aboutSymbol(symbol);
    return text === undefined ? { proof } : { doubt: { text } };
  }

  forFile(file: SourceFile): Judgement {
    const text =
      this.doubts.aboutFile(file) ??
      this.#coverage.aboutFile(file) ??
      (file.facts.gaps.length > 0 ? 'it was read only in part' : undefined);
    const doubt = text === undefined ? this.#aboutProject(file) : { text };
    return doubt ? { doubt } : { proof: 'closed_project' };
  }

  #aboutProject(file: SourceFile): Doubt | undefined {
    const loader = this.projects.openerOf(file);
    if (loader) return aboutLoader(loader);
    const text = this.#aboutEntries(file) ?? this.#conventions.aboutFile(file);
    return text === undefined ? undefined : { text };
  }
}

export function aboutLoader({ name, evidence }: Loader): Doubt {
  return { text: `what ${name} loads is not known (${evidence})`, loader: name };
}
