// Architecture decision records: numbered Markdown files, kept in the repository's own folder and style.
import { attempt, type CallControl, ReforgeError, resolveOwnRoot, resolveRoot } from '@reforge/host/internal';
import { draftRecord, titleOf, withBody, withHeaderLines, withStatus, withTitle } from './drafting.ts';
import { isMarkdown, nextName } from './folder.ts';
import { type RecordFile, RecordFiles } from './record-files.ts';
import { bodyStart, findField, findTitle } from './record-text.ts';

export interface Decision {
  id: number;
  title: string;
  /** Such as `accepted`; null if the record states none. */
  status: string | null;
  date: string | null;
  file: string;
  superseded_by?: number;
}

export interface DecisionList {
  folder: string;
  count: number;
  records: Decision[];
  /** Records that could not be read. */
  incomplete?: { file: string; reason: string }[];
}

export interface DecisionParts extends CallControl {
  title?: string | undefined;
  /** Markdown: all that follows the title, date and status. */
  body?: string | undefined;
  status?: string | undefined;
}

/** `backup` is the path of a copy of the record as it was. */
type Changed = Decision & { backup: string };

const KNOWN_STATUS = /^\P{L}*(proposed|accepted|rejected|deprecated|super[sc]eded|draft|approved|withdrawn)\b/iu;

export function listDecisions(folder: string): DecisionList {
  const files = new RecordFiles(resolveRoot(folder));
  const records: Decision[] = [];
  const incomplete: NonNullable<DecisionList['incomplete']> = [];
  for (const name of files.names) {
    const file = files.pathOf(name);
    try {
      if (isMarkdown(name)) records.push(describe(files.read(name)));
      else if (/\.(?:rst|adoc|txt)$/.test(file)) incomplete.push({ file, reason: 'it is not Markdown' });
    } catch (error) {
      if (!(error instanceof ReforgeError)) throw error;
      incomplete.push({ file, reason: error.problem });
    }
  }
  return { folder: files.folder.relative, count: records.length, records, ...(incomplete[0] && { incomplete }) };
}

/** `header` and `body` together are the whole file. */
export function getDecision(folder: string, id: string | number): Decision & { header: string; body: string } {
  const record = new RecordFiles(resolveRoot(folder)).find(id);
  const at = bodyStart(record.text);
  return { ...describe(record), header: record.text.slice(0, at), body: record.text.slice(at) };
}

export async function createDecision(folder: string, parts: DecisionParts): Promise<Decision> {
  const checked = check(parts);
  return RecordFiles.changing(resolveOwnRoot(folder), (files) => describe(add(files, checked)), parts.signal);
}

/** The file keeps its name, so that links to it hold. */
export async function updateDecision(folder: string, id: string | number, parts: DecisionParts): Promise<Changed> {
  const { title, body, status } = check(parts);
  if (!title && !status && !body?.trim())
    throw badCall('there is nothing to change', 'give a title, a body or a status');
  const change = (files: RecordFiles) => {
    const record = files.find(id);
    let { text } = record;
    if (body?.trim()) text = withBody(text, body);
    if (title) text = withTitle(text, title);
    if (status) text = withStatus(text, status);
    return { ...describe({ ...record, text }), backup: files.replace(record, text) };
  };
  return RecordFiles.changing(resolveOwnRoot(folder), change, parts.signal);
}

/** Creates a record in place of record `id`, and links each to the other. */
export async function supersedeDecision(
  folder: string,
  id: string | number,
  parts: DecisionParts,
): Promise<Decision & { superseded: Changed }> {
  const checked = check(parts);
  const change = (files: RecordFiles) => {
    const old = files.find(id);
    const { superseded_by: successor } = describe(old);
    if (successor !== undefined) {
      throw new ReforgeError('ADR_SUPERSEDED', `record ${successor} has superseded ${old.id}`, 'supersede that one');
    }
    const added = add(files, { ...checked, status: checked.status ?? 'accepted' }, [`Supersedes ${linkTo(old)}`]);
    const text = withStatus(old.text, `superseded by ${linkTo(added)}`);
    try {
      return { ...describe(added), superseded: { ...describe({ ...old, text }), backup: files.replace(old, text) } };
    } catch (error) {
      files.remove(added);
      throw error;
    }
  };
  return RecordFiles.changing(resolveOwnRoot(folder), change, parts.signal);
}

function add(files: RecordFiles, { title, body, status }: DecisionParts, links: string[] = []): RecordFile {
  if (!title) throw badCall('a new record has no title', 'give one');
  const now = new Date();
  const date = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  const models = files.names.filter(isMarkdown).flatMap((it) => attempt(() => files.read(it).text) ?? []);
  const model = models.findLast((it) => findField(it, 'status')) ?? models.findLast(findTitle);
  const name = nextName(files.names, title, date);
  const text = draftRecord(name, { title, body, status, date }, model);
  return files.add(name, links[0] ? withHeaderLines(text, links) : text);
}

function describe({ id, text, name, file }: RecordFile): Decision {
  const stated = findField(text, 'status')?.value;
  const status = KNOWN_STATUS.exec(stated ?? '')?.[1]?.replace(/perce/i, 'perse') ?? stated;
  const successor = /^\P{L}*super[sc]eded by(?:.*?\]\([^)\d]*|\D*)(\d+)/iu.exec(stated?.split('(was: ')[0] ?? '')?.[1];
  return {
    id,
    title: titleOf(text) ?? name,
    status: status?.toLowerCase() ?? null,
    date: findField(text, 'date')?.value ?? null,
    file,
    ...(successor && { superseded_by: Number(successor) }),
  };
}

function linkTo({ text, name }: RecordFile): string {
  const label = (findTitle(text)?.value ?? name).replace(/[[\]\\|]/g, '\\$&');
  return `[${label}](${name.replace(/[\s()<>%#?]/g, (it) => `%${it.charCodeAt(0).toString(16).padStart(2, '0')}`)})`;
}

/** A title or a status is one line. */
function check({ title, body, status }: DecisionParts): DecisionParts {
  if ([title, body, status].some((it) => it?.includes('\0')))
    throw badCall('the text holds a NUL character', 'remove it');
  const oneLine = (text: string | undefined) => text?.replace(/\s+/g, ' ').trim() || undefined;
  return { title: oneLine(title), body, status: oneLine(status) };
}

function badCall(problem: string, remedy: string): ReforgeError {
  return new ReforgeError('BAD_ARGUMENT', problem, remedy);
}
