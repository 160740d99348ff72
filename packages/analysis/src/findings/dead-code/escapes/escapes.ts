// Proves that a type never leaves the repository's code, or says how outside code could come to call a member.
import { memoize } from '../../../base/collections.ts';
import type { Graph } from '../../../graph/graph.ts';
import { isTypeKind, NO_SYMBOL, type SourceFile, type SymbolId } from '../../../graph/resolve/program.ts';
import { supportOf } from '../../../languages/index.ts';
import { guessesOf } from '../../../liveness/guesses.ts';
import type { Liveness } from '../../../liveness/liveness.ts';
import type { OpenProjects } from '../../../liveness/loaders/open-projects.ts';
import { Access } from './access.ts';
import { Exits } from './exits.ts';
import { Exposure } from './exposure.ts';
import { Libraries } from './libraries.ts';
import { Marks } from './marks.ts';
import { namerOf } from './namers.ts';
import { Places } from './places.ts';
import { isProperty } from './properties.ts';
import { StandIns } from './stand-ins.ts';

export class Escapes {
  readonly #graph: Graph;
  readonly #liveness: Liveness;
  readonly #projects: OpenProjects;
  readonly #show: (path: string) => string;
  readonly #libraries: Libraries;
  readonly #marks: Marks;
  readonly #standIns: StandIns;
  readonly #namers: (type: SymbolId) => readonly boolean[];
  readonly #reflectors: (type: SymbolId) => readonly SourceFile[];

  constructor(graph: Graph, liveness: Liveness, projects: OpenProjects, show: (path: string) => string) {
    this.#graph = graph;
    this.#liveness = liveness;
    this.#projects = projects;
    this.#show = show;
    this.#libraries = new Libraries(graph, liveness);
    this.#marks = new Marks(graph, liveness, this.#libraries);
    this.#standIns = new StandIns(graph, liveness, (type) => this.#places(this.#familyOf(type)));
    this.#namers = graph.hierarchy.gather('descendants', (type) => (namerOf(graph, type) === undefined ? [] : [true]));
    this.#reflectors = graph.hierarchy.gather('relatives', (type) => {
      const file = this.#reflected(this.#familyOf(type)).get(type);
      return file ? [file] : [];
    });
  }

  /** How outside code could come to call a member. It completes "but ...". */
  doubtAbout(symbol: SymbolId): string | undefined {
    const { program, evaluator } = this.#graph;
    const home = program.fileOf(symbol);
    const support = supportOf(home.language);
    const type = evaluator.holderOf(symbol);
    const { kind, visibility } = program.definition(symbol);
    if (type === NO_SYMBOL || support.marksOutsideUses || !isTypeKind(program.definition(type).kind)) return undefined;
    const { isDynamic } = evaluator.resolverOf(home).semantics;
    if (isDynamic && !support.isReachableByName(this.#graph, symbol)) return undefined;
    const [reflector] = isDynamic && kind === 'method' ? this.#reflectors(type) : [];
    if (reflector) return `${this.#show(reflector.path)} calls members by a computed name`;
    const isPrivate = visibility === 'private';
    const intruder = isPrivate ? this.#marks.intruderOf(type) : undefined;
    if (intruder || (isPrivate && support.isSealed(this.#graph, symbol))) return intruder;
    const { name } = program.definition(type);
    const isRead = isProperty(this.#graph, symbol) && !(isPrivate && isDynamic);
    // What is private only by custom is left alone by all but code of which nothing is known.
    const trail = this.#exposed(home.family).trailOf(
      type,
      isRead ? Access.Reads : isPrivate ? Access.Any : Access.Calls,
    );
    if (trail) {
      const holder = program.definition(trail.through ?? type).name;
      return holder === name ? trail.explain(name) : `${holder} leads to ${name}, and ${trail.explain(holder)}`;
    }
    const isOpen = isDynamic && home.project?.kind === 'library' && home.role === 'source';
    return isOpen && !isPrivate && visibility !== 'internal' ? `the library's users may be given a ${name}` : undefined;
  }

  /** Whether outside code is given the type, and its methods are there for that code. */
  isPlugIn(type: SymbolId): boolean {
    return this.#standIns.servesOthers(type) && this.#isGiven(type);
  }

  /** Whether the type itself is passed to code that may call it, or a string or a config names it. */
  isGivenOrNamed(type: SymbolId): boolean {
    return this.#isGiven(type) || this.#namers(type).length > 0;
  }

  /** Whether the member's type is passed in place of another that has a member of its name. */
  isImitation(member: SymbolId): boolean {
    const { program, evaluator } = this.#graph;
    const { name } = program.definition(member);
    if (program.byName.get(name)!.length < 2) return false;
    return this.#standIns.imitated(evaluator.holderOf(member)).some((it) => evaluator.ownMembers(it, name).length > 0);
  }

  #isGiven(type: SymbolId): boolean {
    return this.#given(this.#familyOf(type)).trailOf(type, Access.Calls) !== undefined;
  }

  #familyOf(type: SymbolId): string {
    return this.#graph.program.fileOf(type).family;
  }

  readonly #loaded = memoize((family: string) =>
    this.#graph.files.filter((it) => it.family === family && this.#projects.mayBeLoaded(it)),
  );

  readonly #places = memoize((family: string) => new Places(this.#graph, this.#libraries, this.#loaded(family)));

  #newExposure(family: string): Exposure {
    return new Exposure(this.#graph, this.#liveness, this.#places(family), this.#libraries, this.#loaded(family));
  }

  readonly #exposed = memoize((family: string) => {
    const exposure = this.#newExposure(family);
    const exits = new Exits(this.#graph, this.#liveness, this.#libraries, this.#marks, exposure, this.#show);
    for (const handOver of this.#places(family).handOvers) exits.addHandOver(handOver);
    for (const file of this.#loaded(family)) exits.addFile(file, this.#projects.openerOf(file) !== undefined);
    return exposure;
  });

  readonly #given = memoize((family: string) => {
    const exposure = this.#newExposure(family);
    for (const handOver of this.#places(family).handOvers) {
      if (handOver.access >= Access.Calls)
        exposure.addValue(handOver, { access: Access.Calls, isDirect: true, explain: (type) => type });
    }
    return exposure;
  });

  /** For each type, a file that has or uses it, and calls a member of which neither receiver nor name is known. */
  readonly #reflected = memoize((family: string) => {
    const graph = this.#graph;
    const files = this.#loaded(family).filter((it) => graph.links(it).reflective.length > 0);
    const known = (file: SourceFile) => [...graph.program.symbolsIn(file), ...guessesOf(graph).usedBy(file)];
    return new Map(files.reverse().flatMap((file) => known(file).map((type) => [type, file] as const)));
  });
}
