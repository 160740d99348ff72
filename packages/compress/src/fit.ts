// Shrinks a result until it fits a token budget (detail, then rows, then all but counts), and says exactly what was cut.
import { compressLog } from './compress-text.ts';
import { findParts, isRecord, type Part, shorten, splitText, type TextRule } from './parts.ts';
import { type Claim, shareRoom } from './shares.ts';
import { loadCounter, type TokenCounter, usableTokens } from './tokens.ts';

/** Lists and texts are named by their keys from the top of the result: `dep_graph.edges`. */
export interface CutProfile {
  /** Each one's share of the budget, 1 by default. One with weight 0 gets only what the others leave. */
  weights?: Record<string, number>;
  /** How each text is cut; by default its start is kept. */
  texts?: Record<string, TextRule>;
  /** Fields that each list's rows lose before any row is dropped. */
  detail?: Record<string, string[]>;
}

/** The budget of a result, and what to cut first. */
export interface FitOptions extends CutProfile {
  /** 0 means no cap. */
  maxTokens: number;
  /** Fields that a cut result gains, such as where to find the rest. They count against the budget. */
  whenCut?: Record<string, unknown>;
}

export interface Cut {
  path: string;
  /** The uncut list or text. */
  value: unknown[] | string;
  /** Where `readPage` goes on from: the start, if what was shown is not a part of `value` as it stands. */
  resumeAt: number;
}

/** A result that fits its budget, and what was cut from it. */
export interface Fitted {
  result: Record<string, unknown>;
  /** Empty when the result is whole. The weightiest comes first. */
  cuts: Cut[];
}

/**
 * Lists must come ranked: a cut keeps the first items. A cut result has `truncated`, with each cut list's real
 * length and each cut text's size in bytes, and a `<key>_total` beside each cut list. Numbers and short texts are
 * never dropped, so a result exceeds a budget that is too small to hold those alone. `omitted_fields` names the detail
 * that a list has lost.
 */
export async function fitResult(result: object, options: FitOptions): Promise<Fitted> {
  const budget = usableTokens(options.maxTokens);
  const whole = { result: { ...result }, cuts: [] };
  if (options.maxTokens === 0) return whole;
  const mayHoldLog = Object.values(options.texts ?? {}).includes('log');
  // A token is at least one byte, so a small result needs no tokenizer.
  if (Buffer.byteLength(JSON.stringify(result)) <= Math.min(budget, mayHoldLog ? LONG_LOG : budget)) return whole;
  const count = await loadCounter();
  const fits = (value: unknown, room = budget) => count(JSON.stringify(value), room) <= room;
  if (!mayHoldLog && fits(result)) return whole;
  const fit = (parts: Part[]) => {
    const claims = parts.map((part) => ({ part, weight: weightOf(part, options), costs: [] }));
    claims.sort((a, b) => b.weight - a.weight);
    const cut = (kept: number[]) => cutResult(result, claims, kept, options);
    const everyRow = cut(claims.map(({ part }) => part.units.length));
    return fits(everyRow.result) ? everyRow : fill(claims, budget, count, cut);
  };
  const parts = findParts(result, options.texts ?? {}).map((part) =>
    withShortLog(part, (text) => fits(text, LOG_SHARE * budget)),
  );
  const detailed = fit(parts);
  const isCut = ({ path }: Part) => detailed.cuts.some((cut) => cut.path === path);
  const plain = parts.map((part) => (isCut(part) ? withoutDetail(part, options.detail ?? {}) : part));
  return plain.some(({ omitted }) => omitted) ? fit(plain) : detailed;
}

const ROUNDS = 5;
/** In characters. A shorter log is better read as it is. */
const LONG_LOG = 2000;
const LOG_SHARE = 0.7;

function withShortLog(part: Part, fits: (text: string) => boolean): Part {
  const { rule, value } = part;
  if (rule !== 'log' || typeof value !== 'string' || (value.length <= LONG_LOG && fits(value))) return part;
  const text = compressLog(value, fits);
  return text === value ? part : { ...part, units: splitText(text, rule), isRewritten: true };
}

function withoutDetail(part: Part, detail: Record<string, string[]>): Part {
  const fields = Object.hasOwn(detail, part.path) ? detail[part.path]! : [];
  const omitted = fields.filter((field) => part.units.some((row) => isRecord(row) && row[field] !== undefined));
  if (omitted.length === 0) return part;
  const units = part.units.map((row) =>
    isRecord(row) ? Object.fromEntries(Object.entries(row).filter(([field]) => !omitted.includes(field))) : row,
  );
  return { ...part, units, omitted, isRewritten: true };
}

function weightOf({ path }: Part, { weights = {} }: CutProfile): number {
  return Object.hasOwn(weights, path) ? weights[path]! : 1;
}

/** Units cost a little less together than apart, so the room is corrected against counts of the whole result. */
function fill(claims: Claim[], budget: number, count: TokenCounter, cut: (kept: number[]) => Fitted): Fitted {
  const slackOf = (fitted: Fitted) => budget - count(JSON.stringify(fitted.result));
  const costOf = ({ part, costs }: Claim, unit: number) =>
    (costs[unit] ??= count(JSON.stringify(part.units[unit] ?? null), 2 * budget));
  let best = cut(claims.map(() => 0));
  let room = slackOf(best);
  for (let round = 0; round < ROUNDS && room > 0; round++) {
    const fitted = cut(shareRoom(claims, room, costOf));
    const slack = slackOf(fitted);
    if (slack >= 0) best = fitted;
    if (slack >= 0 && slack < budget / 50) break;
    room += slack >= 0 ? slack : 2 * slack;
  }
  return best;
}

function cutResult(result: object, claims: Claim[], kept: number[], { whenCut }: FitOptions): Fitted {
  const shortened = new Map<string, Record<string, unknown>>();
  const truncated: Record<string, number> = {};
  const omittedFields: Record<string, string[]> = {};
  const cuts: Cut[] = [];
  claims.forEach(({ part }, at) => {
    const { path, value, rule, isRewritten, omitted } = part;
    if (kept[at] === part.units.length && !isRewritten) return;
    if (omitted) omittedFields[path] = omitted;
    const short = shorten(part, kept[at]!);
    // Keyed by the suffix that each field adds to the part's own key.
    if (Array.isArray(value)) shortened.set(path, { '': short, _total: value.length });
    else shortened.set(path, rule === 'whole' ? {} : { '': short });
    truncated[path] = Array.isArray(value) ? value.length : Buffer.byteLength(value);
    cuts.push({ path, value, resumeAt: rule === 'end' || isRewritten ? 0 : short.length });
  });
  const copy = replaceParts(result, shortened);
  const detail = Object.keys(omittedFields).length > 0 && { omitted_fields: omittedFields };
  return { result: cuts.length > 0 ? { ...copy, truncated, ...detail, ...whenCut } : copy, cuts };
}

function replaceParts(
  record: object,
  shortened: Map<string, Record<string, unknown>>,
  prefix = '',
): Record<string, unknown> {
  const entries = Object.entries(record).flatMap(([key, value]) => {
    const fields = shortened.get(prefix + key);
    if (fields) return Object.entries(fields).map(([suffix, field]) => [key + suffix, field]);
    return [[key, isRecord(value) ? replaceParts(value, shortened, `${prefix}${key}.`) : value]];
  });
  return Object.fromEntries(entries);
}
