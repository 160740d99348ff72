// Checks the source text of a request: that it is valid, and that its names mean one thing wherever it is written.
import { ReforgeError } from '@reforge/host/internal';
import { dialectOf, type Import, Op, readArgument } from '@reforge/parser/internal';
import { groupBy, memoize } from '../../base/collections.ts';
import { symbolsByReference } from '../../edit/references.ts';
import { namesIn } from '../../edit/remove/uses.ts';
import { OTHER_NAME } from '../../edit/rename/refusals.ts';
import { contains } from '../../edit/text/spans.ts';
import type { Graph } from '../../graph/graph.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import { supportOf } from '../../languages/index.ts';
import { rulesOf } from '../validate/rules.ts';
import { unboundIn } from '../validate/undefined-names.ts';
import { badRequest, type SignatureRequest } from './request.ts';
import { type Landing, signatureRulesOf, type Workbench } from './workbench.ts';

/** Gives the free names of each `value` and `default`. */
export async function readRequest(
  { add = [], rename = {} }: SignatureRequest,
  home: SourceFile,
): Promise<Map<string, string[]>> {
  for (const newName of [...add.map(({ name }) => name), ...Object.values(rename)]) {
    const problem = supportOf(home.language).renaming.whyInvalid(
      { newName, isMember: false, isType: false },
      home.language,
    );
    if (problem)
      throw new ReforgeError(
        'INVALID_NAME',
        `${JSON.stringify(newName)} is ${problem} in ${home.language}`,
        OTHER_NAME,
      );
  }
  const names = new Map<string, string[]>();
  // A component's dialect reads only what stands in its scripts.
  const dialects = [dialectOf(home.path)!, home.language] as const;
  for (const text of add.flatMap((it) => [it.value ?? [], it.default ?? []].flat())) {
    const argument =
      (await readArgument({ dialect: dialects[0], text })) ?? (await readArgument({ dialect: dialects[1], text }));
    if (!argument || argument.name || argument.spread)
      throw badRequest(
        `${JSON.stringify(text)} is not one expression of ${home.language}`,
        'give source text, with quotes around a string',
      );
    names.set(text, argument.names);
  }
  return names;
}

/** `after` is the graph that the edits would give. */
export async function checkLandings(
  bench: Workbench,
  home: SourceFile,
  names: ReadonlyMap<string, string[]>,
  after: Graph,
): Promise<void> {
  const meaningIn = memoize((file: SourceFile) =>
    memoize((name: string) => topLevelMeaning(after, after.program.fileAt(file.path)!, name)),
  );
  for (const [text, landings] of groupBy(bench.landings, (it) => it.text)) {
    for (const [file, [first]] of groupBy(landings, (it) => it.file))
      assertResolves(bench, after, first!, after.program.fileAt(file.path)!);
    for (const name of names.get(text) ?? []) {
      const meant = [home, ...landings.map(({ file }) => file)]
        .map((it) => meaningIn(it)(name))
        .find((it) => it !== undefined);
      for (const landing of meant === undefined ? [] : landings) {
        const reason = await whyOtherMeaning(
          bench,
          landing,
          name,
          meaningIn(landing.file)(name) ?? meant!,
          meant!,
          after,
        );
        if (reason) bench.doubt(landing.file, landing.offset, reason);
      }
    }
  }
}

/** The top-level symbol that a bare name stands for in a file. */
function topLevelMeaning(graph: Graph, file: SourceFile, name: string): SymbolId | undefined {
  const { expressions, facts } = file;
  for (const [row, [symbol]] of symbolsByReference(graph, file)) {
    const expr = facts.references.expr(row);
    if (
      expressions.op(expr) === Op.Name &&
      expressions.name(expr) === name &&
      graph.program.parent(symbol!) === NO_SYMBOL
    )
      return symbol;
  }
  return graph.program.topLevel(file, name)[0];
}

async function whyOtherMeaning(
  bench: Workbench,
  { file, offset, role }: Landing,
  name: string,
  own: SymbolId,
  meant: SymbolId,
  after: Graph,
): Promise<string | undefined> {
  const { locals, functions } = await bench.syntaxOf(file);
  if (locals.some((it) => it.name === name && it.scope.some((span) => contains(span, offset))))
    return `${name} is a local variable here, and something else elsewhere`;
  if (own !== meant) return `${name} means something else here than elsewhere`;
  const isDeferred =
    role === 'default' ? !signatureRulesOf(file).evaluatesDefaultsOnce : functions.some((it) => contains(it, offset));
  const later = bench.graph.program.topLevel(file, name).map((it) => bench.graph.program.definition(it));
  const isEarly = !isDeferred && after.isDynamic(file) && later.length > 0 && later.every(({ end }) => end > offset);
  return isEarly ? `${name} is not yet defined when this runs` : undefined;
}

function assertResolves(bench: Workbench, after: Graph, { file: old, offset, text }: Landing, file: SourceFile): void {
  const place = bench.placeOf(old, offset);
  if (file.facts.gaps.length > old.facts.gaps.length)
    throw badRequest(`with ${JSON.stringify(text)}, ${place} could not be parsed`, 'give valid source text');
  const rules = rulesOf(file);
  for (const name of new Set(text.match(/[\p{ID_Continue}$]+/gu))) {
    const rows = unboundIn(after)(file).get(name) ?? [];
    if (rows.length === 0 && lacksImport(bench.graph, old, file, name))
      bench.doubt(old, offset, `other files import ${name}, and this one does not`);
    if (rows.length === 0 || rules.isGlobal(name) || isAmbient(bench.graph, old, name)) continue;
    const { references } = file.facts;
    const verdict = rules.judgeUnbound(after, {
      file,
      name,
      offset: references.offset(rows[0]!),
      use: references.use(rows[0]!),
      clue: 'was bound',
    });
    if (verdict?.doubt) bench.doubt(old, offset, `${name} is not seen to be defined here, though ${verdict.doubt}`);
    else if (verdict)
      throw new ReforgeError(
        'NAME_NOT_IN_SCOPE',
        `${name} is not defined at ${bench.placeOf(file, references.offset(rows[0]!))}`,
        'import it there first, or give text that needs no import',
      );
  }
}

/** A prelude binds the names of a standard library whether they are imported or not. */
function lacksImport(graph: Graph, old: SourceFile, file: SourceFile, name: string): boolean {
  const has = ({ facts }: SourceFile, test: (it: Import) => boolean) => facts.imports.some(test);
  if (old.facts.names.includes(name) || graph.program.byName.has(name) || !namesIn(file).names.has(name)) return false;
  if (graph.isDynamic(old) || has(old, (it) => it.name === '*')) return false;
  return graph.files.some((it) => it.language === old.language && has(it, ({ alias }) => alias === name));
}

/** Whether the file uses the name already without declaring it, or another does and none imports it. */
function isAmbient(graph: Graph, file: SourceFile, name: string): boolean {
  if (unboundIn(graph)(file).has(name)) return true;
  const users = graph.files.filter(({ language, facts }) => language === file.language && facts.names.includes(name));
  const mayImport = ({ facts }: SourceFile) =>
    facts.imports.some((it) => it.name === '*' || it.alias === name || it.specifier.includes(name));
  return (
    !graph.program.byName.has(name) && !users.some(mayImport) && users.some((it) => unboundIn(graph)(it).has(name))
  );
}
