// Proves that a type never leaves the repository's code, or says how outside code could come to call a member.

import { memoize } from '../../../base/collections.ts';
import { mayBeImported } from '../../../base/project.ts';
import type { Graph } from '../../../graph/graph.ts';
import { isTypeKind, NO_SYMBOL, type SourceFile, type SymbolId } from '../../../graph/resolve/program.ts';
import { supportOf } from '../../../languages/index.ts';
import { guessesOf } from '../../../liveness/guesses.ts';
import type { Liveness } from '../../../liveness/liveness.ts';
import type { OpenProjects } from '../../../liveness/loaders/open-projects.ts';
import { Access } from './access.ts';
import { addExits } from './exits.ts';
import { Exposure } from './exposure.ts';
import { Libraries } from './libraries.ts';
import { marksIn } from './marks.ts';
import { namerOf } from './namers.ts';
import { Places } from './places.ts';
import { isProperty } from './properties.ts';
import { imitatedBy, servesOthers } from './stand-ins.ts';

export function escapesIn(graph: Graph, liveness: Liveness, projects: OpenProjects, show: (path: string) => string) {
  const { program, evaluator, hierarchy } = graph;
  const libraries = new Libraries(graph, liveness);
  const marks = marksIn(graph, liveness, libraries);
  const familyOf = (type: SymbolId) => program.fileOf(type).family;
  const loadedIn = memoize((family: string) =>
    graph.files.filter((it) => it.family === family && projects.mayBeLoaded(it)),
  );
  const placesIn = memoize((family: string) => new Places(graph, libraries, loadedIn(family)));
  const newExposure = (family: string) => new Exposure(graph, liveness, placesIn(family), libraries, loadedIn(family));

  const exposed = memoize((family: string) => {
    const exposure = newExposure(family);
    const around = { graph, liveness, projects, libraries, marks, show };
    addExits(around, exposure, placesIn(family).handOvers, loadedIn(family));
    return exposure;
  });

  const given = memoize((family: string) => {
    const exposure = newExposure(family);
    for (const handOver of placesIn(family).handOvers.filter(({ access }) => access >= Access.Calls))
      exposure.addValue(handOver, { access: Access.Calls, isDirect: true, explain: (type) => type });
    return exposure;
  });

  /** For each type, a file that has or uses it, and calls a member of which neither receiver nor name is known. */
  const reflected = memoize((family: string) => {
    const files = loadedIn(family).filter((it) => graph.links(it).reflective.length > 0);
    const known = (file: SourceFile) => [...program.symbolsIn(file), ...guessesOf(graph).usedBy(file)];
    return new Map(files.reverse().flatMap((file) => known(file).map((type) => [type, [file]] as const)));
  });

  const reflectors = hierarchy.gather('relatives', (type) => reflected(familyOf(type)).get(type) ?? []);
  const isNamed = hierarchy.some('descendants', (type) => namerOf(graph, type) !== undefined);
  const isGiven = (type: SymbolId) => given(familyOf(type)).trailOf(type, Access.Calls) !== undefined;
  const takenFor = hierarchy.gather('descendants', (type) => placesIn(familyOf(type)).takenFor(type));
  const imitated = memoize((type: SymbolId) => imitatedBy(graph, type, takenFor(type)));

  /** How outside code could come to call a member. It completes "but ...". */
  function doubtAbout(symbol: SymbolId): string | undefined {
    const home = program.fileOf(symbol);
    const support = supportOf(home.language);
    const type = evaluator.holderOf(symbol);
    const { kind, visibility } = program.definition(symbol);
    if (type === NO_SYMBOL || support.marksOutsideUses || !isTypeKind(program.definition(type).kind)) return undefined;
    const isDynamic = graph.isDynamic(home);
    if (isDynamic && !support.isReachableByName(graph, symbol)) return undefined;
    const [reflector] = isDynamic && kind === 'method' ? reflectors(type) : [];
    if (reflector) return `${show(reflector.path)} calls members by a computed name`;
    const isPrivate = visibility === 'private';
    const intruder = isPrivate ? marks.intruderOf(type) : undefined;
    if (intruder || (isPrivate && support.isSealed(graph, symbol))) return intruder;
    const { name } = program.definition(type);
    const isRead = isProperty(graph, symbol) && !(isPrivate && isDynamic);
    // What is private only by custom is left alone by all but code of which nothing is known.
    const least = isRead ? Access.Reads : isPrivate ? Access.Any : Access.Calls;
    const exit = exitOf(type, least);
    if (exit) return exit;
    const isOpen = isDynamic && mayBeImported(home.project) && home.role === 'source';
    return isOpen && !isPrivate && visibility !== 'internal' ? `the library's users may be given a ${name}` : undefined;
  }

  function exitOf(type: SymbolId, least: Access): string | undefined {
    const trail = exposed(familyOf(type)).trailOf(type, least);
    const { name } = program.definition(type);
    const holder = program.definition(trail?.through ?? type).name;
    return (
      trail && (holder === name ? trail.explain(name) : `${holder} leads to ${name}, and ${trail.explain(holder)}`)
    );
  }

  /** How outside code could come to read a field, as a serialiser does even with a private one. */
  function readerOf(field: SymbolId): string | undefined {
    const home = program.fileOf(field);
    const support = supportOf(home.language);
    const isHidden = graph.isDynamic(home) && !support.isReachableByName(graph, field);
    return support.marksOutsideUses || isHidden ? undefined : exitOf(evaluator.holderOf(field), Access.Reads);
  }

  return {
    doubtAbout,
    readerOf,
    /** Whether outside code is given the type, and its methods are there for that code. */
    isPlugIn: memoize((type: SymbolId) => servesOthers(graph, liveness, type) && isGiven(type)),
    /** Whether the type itself is passed to code that may call it, or a string or a config names it. */
    isGivenOrNamed: (type: SymbolId) => isGiven(type) || isNamed(type),
    /** Whether the member's type is passed in place of another that has a member of its name. */
    isImitation(member: SymbolId): boolean {
      const { name } = program.definition(member);
      if (program.byName.get(name)!.length < 2) return false;
      return imitated(evaluator.holderOf(member)).some((it) => evaluator.ownMembers(it, name).length > 0);
    },
  };
}
