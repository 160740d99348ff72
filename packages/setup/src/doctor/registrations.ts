// Checks what each editor's files say of Reforge, and starts the commands that they name.
import fs from 'node:fs';
import path from 'node:path';
import { attempt, hideCredentials, isInside, maskSecrets, toSlashes } from '@reforge/host/internal';
import { Drafts, UTF16_DOUBT } from '../drafts.ts';
import { partsOf, type Target } from '../editors.ts';
import { shakeHands } from '../handshake.ts';
import { type Launch, onPath, realPath } from '../launch.ts';
import type { Part } from '../parts/part.ts';
import { serverOptionsIn } from '../parts/server-entry.ts';
import { readReceipt } from '../receipts.ts';
import { type Check, check, type Finding } from './check.ts';

export interface Examination {
  root: string;
  /** The running Reforge. */
  launch: Launch;
  version: string;
  trust: boolean;
}

/** Empty for an editor that has no config here, or a sound one without Reforge. */
export async function examineEditor(target: Target, examination: Examination): Promise<Check[]> {
  const { root } = examination;
  const remedy = `run reforge install --target ${target}`;
  const checks: Check[] = [];
  let hasServer = false;
  for (const part of partsOf(target, root)) {
    const isAbsent = attempt(() => !part.isIn(new Drafts().open(part.file).text));
    if (part.kind === 'server') hasServer = isAbsent === false;
    if (isAbsent && (part.kind === 'hook' || !hasServer)) continue;
    const shown = isInside(root, part.file) ? toSlashes(path.relative(root, part.file)) : part.file;
    const examine = async () => {
      const finding = await examinePart(part, remedy, examination);
      // It may quote a command line, or what that printed.
      const detail = maskSecrets(root, hideCredentials(finding.detail));
      return { ...finding, detail: `${shown}${detail && `: ${detail}`}` };
    };
    checks.push(await check(`${target} ${part.kind}`, remedy, examine));
  }
  return checks;
}

export async function examineServer(line: string[], remedy: string, { root, version }: Examination): Promise<Finding> {
  const outcome = await shakeHands(line, root);
  if ('failure' in outcome) return { status: 'fault', detail: outcome.failure, remedy };
  const detail = `version ${outcome.version} listed ${outcome.tools} tools in ${outcome.milliseconds} ms`;
  return outcome.version === version
    ? { status: 'ok', detail }
    : { status: 'warning', detail: `${detail}, but this is ${version}`, remedy };
}

async function examinePart(part: Part, remedy: string, examination: Examination): Promise<Finding> {
  const { text, isUtf16 } = new Drafts().open(part.file);
  if (text === undefined || !part.isIn(text)) return { status: 'warning', detail: 'missing', remedy };
  if (isUtf16) return { status: 'fault', detail: UTF16_DOUBT.problem, remedy: UTF16_DOUBT.remedy };
  const finding = part.commandIn
    ? await examineCommand(part, part.commandIn(text), remedy, examination)
    : examineInstructions(part, text, remedy, examination);
  const doubt = finding.status === 'ok' && part.doubtAbout?.(text);
  return doubt ? { status: 'warning', detail: doubt.problem, remedy: doubt.remedy } : finding;
}

function examineInstructions(part: Part, text: string, remedy: string, { launch }: Examination): Finding {
  if (part.add(text, launch, true) === text) return { status: 'ok', detail: '' };
  const isEdited = part.remove(text, readReceipt(part.file)?.memo, false) === text;
  return isEdited ? { status: 'ok', detail: 'your own version' } : { status: 'warning', detail: 'out of date', remedy };
}

async function examineCommand(
  part: Part,
  written: string[] | undefined,
  remedy: string,
  examination: Examination,
): Promise<Finding> {
  const { root } = examination;
  if (!written) return { status: 'warning', detail: 'it names no command to try', remedy: `${remedy} --force` };
  const line = written.map((word) => word.replace(/\$\{(workspaceFolder|CLAUDE_PROJECT_DIR(:-\.)?)\}/g, () => root));
  const options = part.kind === 'server' ? serverOptionsIn(line) : [];
  const mend = options ? remedy : `${remedy} --force`;
  const [command = '', script = ''] = line;
  const program = /[\\/]/.test(command) ? path.resolve(root, command) : [command, `${command}.cmd`].flatMap(onPath)[0];
  if (!program) return { status: 'fault', detail: `${command} is not on PATH`, remedy: mend };
  const served = options?.includes('--root') ? options[options.indexOf('--root') + 1] : undefined;
  const paths = [program, script.endsWith('.js') ? script : undefined, served].filter((it) => it !== undefined);
  const gone = paths.find((it) => !fs.existsSync(path.resolve(root, it)));
  if (gone) return { status: 'fault', detail: `${gone} does not exist`, remedy: mend };
  // A hook's script is the server's too, so the same handshake proves it.
  const given = part.kind === 'server' ? [program, ...line.slice(1)] : [program, script, 'mcp'];
  const started = knownForm(given, part, examination) ?? (examination.trust ? given : undefined);
  if (started) return examineServer(started, mend, examination);
  const detail = `not started, since you did not install it here: ${line.join(' ')}`;
  return { status: 'warning', detail, remedy: `if you trust that command, run reforge doctor --trust; else ${mend}` };
}

/**
 * A cloned repository can name any command, so only the server of this Reforge, or of the one that the user registered,
 * runs unasked. The line is rebuilt from the paths that were checked, so that no word can mean something else to Node.
 */
function knownForm(line: string[], part: Part, { root, launch }: Examination): string[] | undefined {
  const options = serverOptionsIn(line);
  const [program, script] = line.slice(0, 2).map((word) => realPath(path.resolve(root, word)));
  for (const known of [launch, readReceipt(part.file)?.launch]) {
    const own = known && realPath(known.script);
    if (!options || !known || !own) continue;
    const named = program === realPath(known.node) ? script : program;
    if (named === own || named === path.join(path.dirname(own), 'reforge-mcp.js'))
      return [known.node, own, 'mcp', ...options];
  }
  return undefined;
}
