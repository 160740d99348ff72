// Plans a change of a function's parameters, with its overrides and its callers.
import type { NamedPlan } from '../../edit/draft.ts';
import { UNNAMED } from '../../edit/rename/refusals.ts';
import type { Settled } from '../../edit/rename/rename-draft.ts';
import { Subject } from '../../edit/rename/subject.ts';
import { blindSpots, incompleteField } from '../../graph/blind-spots.ts';
import { qualifiedName } from '../../graph/find-symbol.ts';
import type { View } from '../../graph/view.ts';
import { supportOf } from '../../languages/index.ts';
import { type AnalysisOptions, openView } from '../../workspace/open.ts';
import { planOf, previewOf } from '../plan/plan.ts';
import { startRename } from '../rename/plan-rename.ts';
import { rewriteBody } from './bodies.ts';
import { constructedTypes, rewriteConstructorUses } from './constructor-uses.ts';
import { rewriteDeclaration } from './declarations.ts';
import { rewriteDocTags } from './doc-tags.ts';
import { findFamily } from './family.ts';
import { findMentions, implementationsAmong, rewriteFunctionUses } from './function-uses.ts';
import { checkLandings, readRequest } from './landings.ts';
import { removeLeftovers } from './leftovers.ts';
import { spreadOver } from './members.ts';
import { assertChangeable, noteOutsideCallers, noteRivals } from './outside-callers.ts';
import { badRequest, messageFor, type SignatureRequest } from './request.ts';
import { reshape } from './slots.ts';
import { Uses } from './uses.ts';
import { signatureRulesOf, Workbench } from './workbench.ts';

export interface SignatureOptions extends AnalysisOptions, SignatureRequest {
  /** What a compiler has said of the `uncertain` sites of a rename of the same function. */
  settled?: Settled | undefined;
}

/** The edits of a change of signature. */
export interface SignaturePlan extends NamedPlan {
  /** Whether `needs_review` has places of which a compiler could say whether they mean the function. */
  hasUncertain: boolean;
  /** Whether something is left for review whatever a compiler says. */
  needsReader: boolean;
}

export async function planSignature(root: string, options: SignatureOptions): Promise<SignaturePlan> {
  return planSignatureIn(await openView(root, options), options);
}

/** Throws `CANNOT_CHANGE_SIGNATURE`, `PARAMETER_IN_USE` or a refusal of a name rather than plan what would break. */
export async function planSignatureIn(view: View, options: SignatureOptions): Promise<SignaturePlan> {
  const { graph } = view;
  const bench = new Workbench(view);
  const { draft } = bench;
  const request = tidied(options);
  const family = await findFamily(bench, request);
  const { primary, isConstructor } = family;
  const home = primary.file;
  const rules = signatureRulesOf(home);
  const names = await readRequest(request, home);
  const asked = rules.defaults === 'nowhere' ? withoutDefaults(bench, request) : request;
  const slots = reshape(primary.parameters, asked, rules, ({ type }) =>
    rules.takesLambda(type && bench.textOf(home, type)),
  );

  const called = isConstructor ? constructedTypes(graph, primary.symbol) : family.symbols;
  const { name } = graph.program.definition([...called][0]!);
  const rename = await startRename(
    new Subject(graph, called, name),
    draft,
    supportOf(home.language).renaming.values,
    options,
  );
  const isUnnamed = supportOf(home.language).renaming.whyFixed(graph, primary.symbol) === UNNAMED;
  const mentions = isConstructor || isUnnamed ? [] : await findMentions(bench, rename, options.signal);
  const members = [...family.members, ...(await implementationsAmong(bench, mentions, family.members))];
  const change = spreadOver(bench, { ...family, members }, slots);
  assertChangeable(bench, change);
  noteRivals(bench, change);

  for (const member of change.members) await rewriteDeclaration(bench, member);
  if (change.touchesCalls) {
    const uses = new Uses(bench, change);
    await (isConstructor
      ? rewriteConstructorUses(bench, change, uses)
      : rewriteFunctionUses(bench, change, uses, rename, mentions));
    await noteOutsideCallers(bench, change, rename);
  }
  for (const member of change.members) {
    await rewriteBody(bench, member);
    rewriteDocTags(bench, member);
  }
  await removeLeftovers(bench);
  bench.finish();
  if (bench.landings.length > 0) await checkLandings(bench, home, names, (await previewOf(draft)).graph);

  const shown = qualifiedName(graph, isConstructor ? graph.program.parent(primary.symbol) : primary.symbol);
  const { oldName: _, uncertain, ...plan } = draft.renamePlan(planOf(draft), name, messageFor(shown, request));
  const unread = blindSpots(graph).filter(({ file }) => graph.texts.read(file).includes(name));
  return { ...plan, hasUncertain: uncertain.some(({ isOpen }) => isOpen), ...incompleteField(view, unread) };
}

function tidied(request: SignatureRequest): SignatureRequest {
  const { add = [], remove = [], rename = {}, order } = request;
  if (add.length + remove.length + Object.keys(rename).length === 0 && !order)
    throw badRequest('nothing is to be changed', 'give add, remove, rename or order');
  const trimmed = add.map((it) => ({
    ...it,
    type: it.type?.trim(),
    default: it.default?.trim(),
    value: it.value?.trim(),
  }));
  return { ...request, add: trimmed };
}

/** Where a language has no defaults, the calls pass what would have been one. */
function withoutDefaults({ draft }: Workbench, request: SignatureRequest): SignatureRequest {
  const add = request.add?.map(({ default: fallback, ...added }) => {
    if (fallback !== undefined) draft.warn(`This language has no defaults, so every call must pass ${added.name}.`);
    return { ...added, value: added.value ?? fallback };
  });
  return { ...request, add };
}
