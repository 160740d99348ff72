// Why dead code must stay all the same.
import { decodeText, findWorkTree } from '@reforge/host/internal';
import { DefinitionFlag, isListing, type Span } from '@reforge/parser/internal';
import { getsFindings } from '../../base/file-roles.ts';
import type { Site, Uncommitted } from '../../edit/remove/site.ts';
import { firstIndex, touching } from '../../edit/text/spans.ts';
import { lineOf, NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';
import { supportOf } from '../../languages/index.ts';
import { openBase } from '../../workspace/base.ts';
import type { AnalysisOptions } from '../../workspace/open.ts';
import { loadTimeOf } from './loading/actions.ts';

export const UNCOMMITTED = 'it is not committed, so it may be work in progress';

/** Outside git, nothing is told apart as work in progress. */
export async function findUncommitted(view: View, options: AnalysisOptions): Promise<Uncommitted> {
  if (!findWorkTree(view.root)) return new Map();
  const base = await openBase(view, 'HEAD', options);
  const { tree } = base.view.graph;
  return new Map(
    base.changed.map((path) => {
      const bytes = tree.has(path) ? tree.bytesOf(path) : undefined;
      return [path, !bytes || 'reason' in bytes ? '' : withLineFeeds(decodeText(bytes)?.text ?? '')];
    }),
  );
}

export async function isUncommitted(site: Site, symbol: SymbolId): Promise<boolean> {
  const { program } = site.view.graph;
  const file = program.fileOf(symbol);
  const { start, end, docStart, docEnd } = program.definition(symbol);
  return areLinesUncommitted(site, file, { start: docEnd > 0 ? Math.min(start, docStart) : start, end });
}

export async function areLinesUncommitted(site: Site, file: SourceFile, span: Span): Promise<boolean> {
  const committed = site.uncommitted.get(file.path);
  if (committed === undefined) return false;
  const source = await site.source(file);
  return !`\n${committed}\n`.includes(`\n${withLineFeeds(source.slice(source.linesOf(span)))}`);
}

/** What the rest of a removal does to a declaration's surroundings. */
interface Rest {
  isGone(file: SourceFile, offset: number): boolean;
  /** Its file goes too. */
  goesWhole: boolean;
  /** Its file is still loaded after the earlier steps. */
  isLoaded: boolean;
}

/** Why the declaration cannot be deleted along with the rest of what goes, if it cannot. */
export async function obstacleTo(
  site: Site,
  symbol: SymbolId,
  { isGone, goesWhole, isLoaded }: Rest,
): Promise<string | undefined> {
  const { view } = site;
  const { program } = view.graph;
  const home = program.fileOf(symbol);
  const definition = program.definition(symbol);
  const place = (file: SourceFile, offset: number) => `${view.show(file.path)}:${lineOf(file, offset)}`;
  const isEditable = ({ path, role }: SourceFile) => view.includes(path) && getsFindings(role);
  if (!isEditable(home)) return `${place(home, definition.start)} would have to go, and is not Reforge's to edit`;
  for (const { file, offset, use } of site.symbolsWithin(home, definition).flatMap((it) => site.referrers(it))) {
    if (isGone(file, offset)) continue;
    if (!isListing(use)) return `${place(file, offset)} uses it, and stays`;
    if (!isEditable(file)) return `${place(file, offset)} imports it, and is not Reforge's to edit`;
  }
  const effect = isLoaded ? await effectOf(site, symbol) : undefined;
  if (effect !== undefined) return `declaring it runs code that may have an effect, at ${place(home, effect)}`;
  if (goesWhole) return undefined;
  const source = await site.source(home);
  const list = source.listAround(definition);
  const beside = touching(list.items, definition)
    .flatMap(({ start, end }) => [
      source.uncommented.slice(start, definition.start),
      source.uncommented.slice(definition.end, end),
    ])
    .join('');
  const feedsRest = list.kind === 'names' && source.slice(list).includes('...');
  return /[^\s;,]/.test(beside) || feedsRest ? 'it shares its statement with other code' : undefined;
}

/** Where the declaration itself runs code, in a default value or a class's body. A doubt that the scan gave is not repeated. */
async function effectOf(site: Site, symbol: SymbolId): Promise<number | undefined> {
  const { graph } = site.view;
  const home = graph.program.fileOf(symbol);
  const { kind, flags, start, end } = graph.program.definition(symbol);
  if (!supportOf(home.language).removal.runsDeclarations(home) || flags & DefinitionFlag.Effect) return undefined;
  const { effects, changes } = await loadTimeOf(site, home);
  // `Button.displayName = 'Button'` changes only the component with which it goes.
  const isSetting = kind === 'field' && graph.program.parent(symbol) === NO_SYMBOL;
  const firsts = [effects, changes].flatMap(
    (all) => all[firstIndex(all, (it) => (isSetting ? it > start : it >= start))] ?? [],
  );
  return firsts.find((it) => it < end);
}

function withLineFeeds(text: string): string {
  return text.replaceAll('\r\n', '\n');
}
