// What an agent hears after each edit: nothing if all is well, else a few lines.
import path from 'node:path';
import { attempt, findWorkTree, isInside, messageOf, ReforgeError } from '@reforge/host/internal';
import type { validateChange } from '@reforge/workflows/internal';
import { isTable } from './formats/format.ts';
import { realPath } from './launch.ts';

/** Editors are told to wait a little longer than this. */
export const HOOK_SECONDS = 50;

/** Takes the JSON that an editor sends after an edit, and returns what to print. It never throws. */
export async function answerHook(target: 'claude' | 'opencode', input: string): Promise<string> {
  const event: unknown = attempt(() => JSON.parse(input));
  if (!isTable(event)) return '';
  const cwd = typeof event.cwd === 'string' ? event.cwd : process.cwd();
  const project = (target === 'claude' && process.env.CLAUDE_PROJECT_DIR) || cwd;
  const files = editedFiles(event.tool_input).map((file) => path.resolve(cwd, file));
  const text = await reviewEdit(project, files);
  if (text === '' || target === 'opencode') return text;
  return JSON.stringify({ hookSpecificOutput: { hookEventName: 'PostToolUse', additionalContext: text } });
}

/** Empty on GO, and for files that are no part of the project. A failure is told too, since silence means GO. */
export async function reviewEdit(project: string, files: readonly string[]): Promise<string> {
  const signal = AbortSignal.timeout(HOOK_SECONDS * 1000);
  try {
    const places = files.filter((file) => !PROSE.test(file)).flatMap((file) => locate(project, file) ?? []);
    const root = places[0]?.root;
    if (root === undefined) return '';
    const { validateChange } = await import('@reforge/workflows/internal');
    const paths = places.filter((it) => it.root === root).map(({ file }) => file);
    const validate = (some: string[]) =>
      validateChange(root, { paths: some, tests: false }, { signal }).catch(unlessIgnored);
    const together = await validate(paths);
    if (together || paths.length === 1) return describe(together);
    const reports: string[] = [];
    for (const file of paths) reports.push(describe(await validate([file])));
    return reports.find(Boolean) ?? '';
  } catch (error) {
    const cause = signal.aborted ? `it took over ${HOOK_SECONDS} s` : messageOf(error);
    return oneLine(`Reforge could not validate this edit: ${cause}`);
  }
}

type Validation = Awaited<ReturnType<typeof validateChange>>;

const PROSE = /\.(md|markdown|rst|adoc)$/i;
const MAX_FINDINGS = 8;
const MAX_LINE = 300;

function editedFiles(input: unknown): string[] {
  const fields = isTable(input) ? input : { patchText: input };
  const patch = [fields.patchText, fields.patch].find((it) => typeof it === 'string') ?? '';
  const patched = [...patch.matchAll(/^\*\*\* (?:(?:Add|Update|Delete) File|Move to): *(.*\S)/gm)].map((it) => it[1]);
  return [fields.file_path, fields.filePath, fields.path, ...patched].filter((it) => typeof it === 'string');
}

/** An agent in a linked worktree still has the first checkout as its project, so the file decides the root. */
function locate(project: string, written: string): { root: string; file: string } | undefined {
  const home = realPath(project);
  let folder = path.dirname(written);
  while (!realPath(folder) && folder !== path.dirname(folder)) folder = path.dirname(folder);
  const file = realPath(written) ?? path.join(realPath(folder) ?? folder, path.relative(folder, written));
  if (!home) return undefined;
  const [own, tree] = [findWorkTree(home), findWorkTree(folder)];
  if (isInside(home, file)) return { root: tree && tree.top !== own?.top ? tree.top : home, file };
  return tree && tree.commonDir === own?.commonDir && isInside(tree.top, file) ? { root: tree.top, file } : undefined;
}

function unlessIgnored(error: unknown): undefined {
  if (error instanceof ReforgeError && error.code === 'PATH_NOT_FOUND') return undefined;
  throw error;
}

function describe(validation: Validation | undefined): string {
  if (!validation || validation.assessment === 'GO') return '';
  const { assessment, summary, syntax_errors, broken_imports, missed_dependents, needs_review = [] } = validation;
  const faults = [...syntax_errors, ...broken_imports, ...missed_dependents];
  const at = ({ file, line }: { file: string; line: number }) => `${file}:${line}`;
  const findings = [
    ...faults.filter(({ doubt }) => !doubt).map((it) => `${at(it)}: ${it.reason}`),
    ...faults.filter(({ doubt }) => doubt).map((it) => `${at(it)}: ${it.reason} (unsure: ${it.doubt})`),
    ...(validation.new_undeclared_dependencies ?? []).map(
      (it) => `${at(it)}: ${it.manifest} does not declare ${it.name}`,
    ),
    ...(validation.new_boundary_violations ?? []).map((it) => `${at(it)}: ${it.rule}`),
    ...validation.new_cycles.map((loop) => `import cycle: ${loop.join(' -> ')}`),
    ...needs_review.map((it) => `${at(it)}: ${it.reason}`),
    // A helper is often written before its caller, and an import before its use.
    ...(validation.new_unused_imports ?? []).flatMap((it) =>
      it.added ? [] : `${at(it)}: the import of ${it.name} is now unused`,
    ),
    ...validation.new_dead_code.flatMap((it) => (it.added ? [] : `${at(it)}: nothing that runs uses ${it.symbol}`)),
    ...validation.new_duplicates.map(({ locations }) => `duplicate: ${locations.map(at).join(', ')}`),
    ...(validation.new_complex_functions ?? []).map(
      (it) => `${at(it)}: ${it.symbol} has complexity ${it.complexity} in ${it.lines} lines`,
    ),
  ];
  const incomplete = validation.incomplete ?? [];
  if (findings.length === 0 && !incomplete.some(({ file }) => validation.checked_paths.includes(file))) return '';
  findings.push(...incomplete.map(({ file, reason }) => `not read in full: ${file}: ${reason}`));
  const hidden = findings.length - MAX_FINDINGS;
  return [
    `Reforge: ${assessment}. ${summary.replace(/ First: .*/s, '')}`,
    ...findings.slice(0, MAX_FINDINGS).map((finding) => `- ${finding}`),
    ...(hidden > 0 ? [`${hidden} more: validate_change lists them.`] : []),
  ]
    .map(oneLine)
    .join('\n');
}

/** A file's name must not pass for a line of Reforge's. */
function oneLine(text: string): string {
  const flat = text.replace(/\p{Cc}+/gu, ' ');
  return flat.length > MAX_LINE ? `${flat.slice(0, MAX_LINE)}…` : flat;
}
