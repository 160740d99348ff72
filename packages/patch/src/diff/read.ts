// Reads a unified diff as models write it: in fences, among prose, with counts and line numbers wrong or missing.
import { ReforgeError } from '@reforge/host/internal';
import { isGitHeader, readFileHeader, startsFileHeader } from './headers.ts';
import { isFence, isLooseChange, readHunk } from './hunks.ts';
import { badDiff, type FileDiff } from './model.ts';

const UNSUPPORTED: [RegExp, string][] = [
  [/^(GIT binary patch|Binary files .* differ)\r?$/, 'a binary patch'],
  [/^(diff --(cc|combined) |@@@ -)/, 'a combined diff of a merge'],
  [/^\*\*\* (Update|Add|Delete) File: /, 'in the "*** Begin Patch" format'],
  [/^(index \S+|(old|new|new file|deleted file) mode) 120000\r?$/, 'a change to a symbolic link'],
  [/^(index \S+|(old|new|new file|deleted file) mode) 160000\r?$/, 'a change to a submodule'],
];

/** A line that is only a file's name, perhaps as a heading, in bold or after "File:". */
const FILE_LABEL = /^[#*`\s]*(?:(?:file|path|in|index):?[*`\s]+)?([\w@./\\-]*\w\.[a-z]\w*)[*`:\s]*$/i;

/** No line that looks like a change is ever skipped: it lands in a hunk, or the diff is refused. */
export function readDiff(text: string): FileDiff[] {
  const lines = withOpening(splitDiff(text));
  refuseUnsupported(lines);
  const files: FileDiff[] = [];
  let fenced = false;
  let fromGit = false;
  let headerEnd = -1;
  let label: string | undefined;
  for (let at = 0; at < lines.length; ) {
    const line = lines[at]!;
    if (startsFileHeader(lines, at)) {
      const { diff, next } = readFileHeader(lines, at);
      files.push(diff);
      fromGit = isGitHeader(line);
      label = undefined;
      at = headerEnd = next;
    } else if (files.at(-1)?.action === 'create' && isEmptyHunk(lines, at)) at++;
    else if (line.startsWith('@@') || (at === headerEnd && opensHeadlessHunk(lines, at))) {
      if (files.length === 0 || (label && !isNamed(files.at(-1)!, label))) {
        files.push({ action: 'edit', file: label, hunks: [] });
      }
      const { hunk, next } = readHunk(lines, at, { fenced, fromGit });
      files.at(-1)!.hunks.push(hunk);
      at = next;
    } else {
      label = FILE_LABEL.exec(line)?.[1]?.replaceAll('\\', '/') ?? label;
      if (isFence(line)) fenced = !fenced;
      // A commit message may well have a line that starts with a dash.
      else if (isLooseChange(line) && (files.length > 0 || line.startsWith('+'))) throw outsideHunk(line, at);
      at++;
    }
  }
  if (files.length === 0)
    throw badDiff('the text holds no diff', 'send a unified diff, with an @@ line above each hunk');
  return files;
}

function splitDiff(text: string): string[] {
  const unmarked = text.replace(/^\ufeff/, '');
  // When even the headers end in CRLF, it comes from how the diff was saved, and says nothing about the files.
  if (unmarked.includes('\r') && !unmarked.includes('\n'))
    throw badDiff('the lines of the diff end in a bare CR', 'end them in LF or CRLF');
  if (!unmarked.trim().includes('\n') && /@@.*\\n/.test(unmarked))
    throw badDiff('the diff is one line, with \\n written for its line ends', 'escape it only once');
  const plain = /(?<!\r)\n/.test(unmarked) ? unmarked : unmarked.replace(/\r(\n|$)/g, '$1');
  const unsigned = plain.replace(/\n-- \n\d+\.\d+.*\n*$/, '\n');
  return dedent(unsigned.replace(/\n$/, '').split('\n'));
}

/** Mends the start of a diff that has half a header, a header with no names, or nothing but a hunk's lines. */
function withOpening(lines: string[]): string[] {
  const start = lines.findIndex((line) => line !== '' && !isFence(line));
  const [first = '', second = ''] = lines.slice(start);
  if (/^--- *$/.test(first) && /^\+\+\+ *$/.test(second)) return lines.toSpliced(start, 2);
  if (/^\+\+\+ \S/.test(first) && second.startsWith('@@')) {
    return lines.toSpliced(start, 0, `--- ${first.slice(4).replace(/^b\//, 'a/')}`);
  }
  const isBareHunk = lines.every((line) => /^([ +-]|$)/.test(line) || isFence(line));
  const hasHeader = lines.some((_, at) => startsFileHeader(lines, at));
  return isBareHunk && !hasHeader && lines.some(isLooseChange) ? lines.toSpliced(start, 0, '@@') : lines;
}

/** A diff inside a list item or a string literal is indented as a whole. */
function dedent(lines: string[]): string[] {
  const opening = /^([ \t]*)(diff --git |--- \S|@@)/;
  const indents = lines.flatMap((line) => opening.exec(line)?.[1] ?? []);
  const indent = indents[0];
  if (!indent || indents.includes('')) return lines;
  return lines.map((line) => (line.startsWith(indent) ? line.slice(indent.length) : line));
}

function refuseUnsupported(lines: string[]): void {
  for (const [pattern, what] of UNSUPPORTED) {
    const at = lines.findIndex((line) => pattern.test(line));
    if (at < 0) continue;
    const problem = `this is ${what} (line ${at + 1} of the diff)`;
    throw new ReforgeError('UNSUPPORTED_DIFF', problem, 'send a unified diff of text files');
  }
}

function isNamed({ file, destination }: FileDiff, label: string): boolean {
  return [file, destination].some((name) => `/${name}`.endsWith(`/${label}`));
}

/** How models write an empty new file, such as `__init__.py`. */
function isEmptyHunk(lines: string[], at: number): boolean {
  if (!/^@@ -0,0 \+[01],0 @@/.test(lines[at]!)) return false;
  let next = at + 1;
  while (lines[next] === '') next++;
  return next === lines.length || isFence(lines[next]!) || startsFileHeader(lines, next);
}

function opensHeadlessHunk(lines: string[], at: number): boolean {
  return /^[ +-]/.test(lines[at]!) && !(lines[at]!.trim() === '' && lines[at + 1]?.startsWith('@@'));
}

function outsideHunk(line: string, at: number): ReforgeError {
  return badDiff(
    `line ${at + 1} of the diff, ${JSON.stringify(line.slice(0, 120))}, looks like a change but is in no hunk`,
    'put an @@ line above each hunk, and start each of its lines with a space, + or -',
  );
}
