// Plans the split of a god file: the moves that take groups of its symbols to new files.
import { ReforgeError } from '@reforge/host/internal';
import { baseName } from '../../../base/paths.ts';
import { listed } from '../../../base/words.ts';
import type { EditPlan, NamedPlan } from '../../../edit/draft.ts';
import { refuse } from '../../../edit/move/move.ts';
import { nameUses } from '../../../edit/move/selection.ts';
import { contains } from '../../../edit/text/spans.ts';
import { lineLimitOf } from '../../../findings/god-files/size.ts';
import { splitFile } from '../../../findings/god-files/split.ts';
import { findSourceFile } from '../../../graph/find-symbol.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import type { View } from '../../../graph/view.ts';
import { supportOf } from '../../../languages/index.ts';
import { joined, Sequence } from '../../plan/sequence.ts';
import { type MoveStep, planMoveIn } from '../plan-move.ts';
import { subjectOf } from '../plan-moves.ts';
import { arrange, type NewModule } from './arrange.ts';
import { folderFor, isCoherent, isMixed, type Origin, pathsFor } from './file-names.ts';
import { groupPieces, type Sizes } from './groups.ts';
import { linesOf, type Piece, piecesOf } from './pieces.ts';

export interface SplitPlan extends NamedPlan {
  /** What `move_code` takes to make the same plan. */
  moves: MoveStep[];
}

/** Shares of the limit on a file's lines. The largest leaves room for imports. */
const [LEAST_SHARE, FAIR_SHARE, MOST_SHARE] = [0.07, 0.16, 0.88];
/** A long file would fall into too many that are only just large enough. */
const MAX_FILES = 16;
/** A split that takes less than this share of a file, and less than this share of the limit, is worth a commit only if it brings the file within the limit. */
const MIN_GAIN = { ofFile: 0.15, ofLimit: 0.4 };
const MAX_TRIES = 4;

/**
 * Every move has been tried. What would need review stays in the file, unless too little would leave without it.
 * Throws `CANNOT_MOVE` with what is to be done by hand.
 */
export async function planSplitIn(view: View, request: { file: string }): Promise<SplitPlan> {
  const origin = await originOf(view, findSourceFile(view, request.file));
  const { file, pieces } = origin;
  const limit = lineLimitOf(view.graph);
  const least = Math.min(Math.max(LEAST_SHARE * limit, linesOf(pieces) / MAX_FILES), FAIR_SHARE * limit);
  const sizes = { least, most: MOST_SHARE * limit };
  const seeds = splitFile(view.graph, file)?.groups.map(({ symbols }) => symbols) ?? [];
  const groups = groupPieces(pieces, seeds, sizes);
  const excess = file.facts.lineStarts.length - limit;
  const enough = Math.min(MIN_GAIN.ofFile * linesOf(pieces), MIN_GAIN.ofLimit * limit, excess > 0 ? excess : Infinity);
  const tries: Try[] = [];
  while (tries.length < MAX_TRIES && tries.at(-1)?.hasLearnt !== false) {
    const modules = modulesOf(origin, groups, sizes);
    if (linesOf(modules.flatMap((it) => it.pieces)) < enough) break;
    const paths = pathsFor(origin, modules);
    tries.push(
      await tryMoves(
        origin,
        modules.flatMap((it, at) => (paths[at] ? { ...it, to: paths[at] } : [])),
      ),
    );
  }
  const worthy = tries.filter(({ lines }) => lines >= enough);
  const best = worthy.findLast(({ plan }) => plan.needs_review.length === 0) ?? worthy[0];
  if (!best) refuseSplit(view, file, obstacleIn(origin, tries));
  return { ...best.plan, moves: best.moves, message: subjectOf(best.moves), reservation: reservationAbout(best) };
}

function reservationAbout({ mixed }: Try): string | undefined {
  return mixed.length > 0 ? `what ${listed(mixed)} would hold has no one subject, so regroup or rename it` : undefined;
}

/** A mixed bag leaves only if the old file has no room for it, or if nothing else would. */
function modulesOf(origin: Origin, groups: readonly Piece[][], sizes: Sizes): NewModule[] {
  for (;;) {
    const modules = arrange(origin.file.path, groups, sizes);
    const room = sizes.most - linesOf(origin.pieces) + linesOf(modules.flatMap((it) => it.pieces));
    const own = modules.filter(({ isShared }) => !isShared);
    const mixed = own.find((it) => linesOf(it.pieces) <= room && isMixed(origin, it));
    if (!mixed || own.length === 1) return modules;
    for (const piece of mixed.pieces) piece.isPinned = true;
  }
}

async function originOf(view: View, file: SourceFile): Promise<Origin> {
  const rules = supportOf(file.language).moving?.symbols?.splitting;
  if (!rules) refuseSplit(view, file, `symbols cannot be moved in ${file.language}`);
  const obstacle = rules.obstacle(file);
  if (obstacle) refuseSplit(view, file, obstacle);
  const folder = await folderFor(view, file, rules);
  if (folder === undefined) refuseSplit(view, file, 'a framework would load any new file near it');
  return { view, file, rules, folder, ...(await piecesOf(view.graph, file, rules)) };
}

interface Try {
  moves: MoveStep[];
  plan: EditPlan;
  /** The new files that have no one subject. */
  mixed: string[];
  /** Those that leave. */
  lines: number;
  refusal?: string;
  /** It has marked the pieces that stood in its way, so another try would differ. */
  hasLearnt: boolean;
}

/** Makes those of the moves that can be made. */
async function tryMoves(origin: Origin, modules: readonly (NewModule & { to: string })[]): Promise<Try> {
  const { view, file } = origin;
  let sequence = Sequence.from(view);
  const outcome: Try = { moves: [], mixed: [], plan: sequence.plan, lines: 0, hasLearnt: false };
  for (const module of modules) {
    const { pieces, to } = module;
    const step = { from: view.show(file.path), to: view.show(to), symbols: symbolsOf(origin, pieces) };
    try {
      const before = sequence.plan;
      sequence = await sequence.add(async (now) => {
        const plan = await planMoveIn(now, step);
        // Joining places the reviews in the file as it was.
        const reviews = plan.needs_review.length > 0 ? joined({ ...before, needs_review: [] }, plan).needs_review : [];
        for (const { file: path, line, reason } of reviews) pin(origin, pieces, reason, path === step.from ? line : 0);
        outcome.hasLearnt ||= reviews.length > 0;
        return plan;
      });
      outcome.moves.push(step);
      if (!isCoherent(origin, module)) outcome.mixed.push(step.to);
      outcome.lines += linesOf(pieces);
    } catch (error) {
      if (!(error instanceof ReforgeError) || error.code === 'FILE_CHANGED') throw error;
      // After one refusal, the later moves may miss what it would have taken out of their way.
      if (outcome.refusal === undefined || error.code !== 'WOULD_MAKE_CYCLE') learnFrom(origin, pieces, error);
      outcome.refusal ??= error.problem;
      outcome.hasLearnt = true;
    }
  }
  return { ...outcome, plan: sequence.plan };
}

/** A cycle means that the old file needs the pieces in a way that was not seen. If that was known, they stay. */
function learnFrom(origin: Origin, pieces: readonly Piece[], { code, problem }: ReforgeError): void {
  if (code === 'WOULD_MAKE_CYCLE' && pieces.some((it) => !it.isLoadedByRest))
    for (const piece of pieces) piece.isLoadedByRest = true;
  else pin(origin, pieces, problem, 0);
}

function symbolsOf({ file, source, rules }: Origin, pieces: readonly Piece[]): string[] {
  const names = pieces.flatMap((it) => it.names);
  return [...new Set([...names, ...(rules.companions?.(source).filter((it) => isUsedIn(file, it, pieces)) ?? [])])];
}

/** Keeps in the old file the pieces that a remark is about: by its line, by the names in it, or else all. */
function pin(origin: Origin, pieces: readonly Piece[], remark: string, line: number): void {
  const { source, file } = origin;
  // A remark names files too, and `cart.py` is no mention of `cart`.
  const words = new Set(remark.replace(/\S*(?:\/\S*|\.\w+:\d+)/g, '').match(/[\p{L}\d_$]+/gu));
  const patched = /^(?:this rebinds |\S+\.(?=\S+ names the old module))([\p{L}\d_$]+)/u.exec(remark)?.[1];
  const culpable = remark.includes('would log as') ? (origin.rules.companions?.(source) ?? []) : [patched];
  const isAtLine = ({ spans }: Piece) =>
    spans.some(({ start, end }) => source.lineAt(start) < line && line <= source.lineAt(end) + 1);
  const isUser = (piece: Piece) =>
    culpable.some((it) => it && (piece.names.includes(it) || isUsedIn(file, it, [piece])));
  const isNamed = ({ names }: Piece) => names.some((it) => words.has(it));
  const culprits = [isUser, isAtLine, isNamed].map((test) => pieces.filter(test));
  for (const piece of culprits.find((it) => it.length > 0) ?? pieces) piece.isPinned = true;
}

function isUsedIn(file: SourceFile, name: string, pieces: readonly Piece[]): boolean {
  const spans = pieces.flatMap((it) => it.spans);
  return nameUses(file).some((it) => it.name === name && spans.some((span) => contains(span, it.offset)));
}

function obstacleIn({ pieces }: Origin, tries: readonly Try[]): string {
  const largest = pieces.reduce((a, b) => (b.lines > a.lines ? b : a), pieces[0]!);
  const total = linesOf(pieces);
  const refusal = tries.find((it) => it.refusal)?.refusal;
  if (refusal) return refusal;
  if (largest?.names[0] && 2 * largest.lines > total)
    return largest.spans.length > 2
      ? `${largest.lines} of its lines hang together with ${listed(largest.names)}, by assignments`
      : `${largest.names[0]} is ${largest.lines} of its lines, and only whole declarations can be moved`;
  const loose = linesOf(pieces.filter(({ names }) => names.length === 0));
  if (2 * loose > total)
    return `${loose} of its lines are statements that declare nothing, such as the registration of routes`;
  return 'its declarations need what must stay in it, and it needs them';
}

function refuseSplit(view: View, file: SourceFile, obstacle: string): never {
  const groups = splitFile(view.graph, file)?.groups ?? [];
  const parts = groups.map(({ name, symbols, lines }) => `${name} (${lines} lines: ${listed(symbols, 6)})`);
  const limit = lineLimitOf(view.graph);
  refuse(
    `${view.show(file.path)} cannot be split by moving symbols: ${obstacle}`,
    parts.length > 0
      ? `give each of these groups a module of its own, and pass it what it uses: ${parts.join('; ')}`
      : `take parts out into top-level functions or classes, and move those until ${baseName(file.path)} has under ${limit} lines`,
  );
}
