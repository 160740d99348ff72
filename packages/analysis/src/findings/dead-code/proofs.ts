// The proof that makes a finding `high`, or what stands in its way.
import { relativeTo } from '../../base/paths.ts';
import { fileNode, type GraphNode } from '../../graph/nodes.ts';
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
  /** What reforge.toml would have to say to settle it. Without this, it would have to list the subject as an entry. */
  setting?: string;
}

export type Judgement = { proof: Proof; doubt?: never } | { doubt: Doubt; proof?: never };

export class Proofs {
  readonly projects: OpenProjects;
  readonly doubts: Doubts;
  readonly #view: View;
  readonly #offered: ReadonlyMap<GraphNode, string>;
  readonly #coverage: ReturnType<typeof coverageIn>;
  readonly #conventions: ReturnType<typeof conventionsIn>;
  readonly #aboutEntries: (file: SourceFile) => string | undefined;

  constructor(view: View, liveness: Liveness, groups: Groups) {
    const unreferenced = groups.units.filter((it) => groups.usersOf(it).length === 0);
    this.#view = view;
    this.#offered = liveness.roots.tiers.offered;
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
    if (this.#offered.has(symbol)) return { doubt: aboutKind(this.#view, program.fileOf(symbol), text) };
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
    if (this.#offered.has(fileNode(this.#view.graph, file))) return { doubt: aboutKind(this.#view, file, text) };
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

/** `other` is a doubt that would remain. */
function aboutKind(view: View, { project }: SourceFile, other: string | undefined): Doubt {
  if (!project?.kindDoubt)
    return { text: other ?? "another project's public API, which may have outside users, hands it out" };
  const { manifest, root, kindEvidence, kindDoubt } = project;
  const folder = JSON.stringify(relativeTo(view.graph.settings.base, root));
  return {
    text: `${other ? `${other}, and ` : ''}outside code may import it: ${view.show(manifest)} is taken for an application because ${kindEvidence}, though ${kindDoubt}`,
    setting: `[scan] applications = [${folder}], or libraries = [${folder}]`,
  };
}

export function aboutLoader({ name, evidence }: Loader): Doubt {
  const setting = `[[frameworks]] name = ${JSON.stringify(name)}, with its entry_files`;
  return { text: `what ${name} loads is not known (${evidence})`, setting };
}
