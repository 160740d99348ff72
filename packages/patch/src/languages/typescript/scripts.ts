// Follows a command through package scripts to the programs that it really runs.
import { programName } from '@reforge/host/internal';
import { type Command, forEachChild, parse, type SyntaxNode } from 'unbash';
import type { Expansion } from '../../toolchain/toolchain.ts';
import { inChosenPackage, manifestIn } from './workspaces.ts';

/** A program may be started by the path of its script, such as `bin/yarn.js`. */
export const SCRIPT_EXTENSION = /\.[cm]?js$/i;
const SCRIPT_CALL = /^(?:(npm|pnpm|yarn)(?: -s| --silent)?(?: run| run-script)?|(bun) run) (?!run(?:-script)?$)\w\S*$/;
/** With one of these, the script is that of other packages. */
const OTHER_PACKAGES = /^(?:-w|-ws|-r|-F|-C|--(?:workspaces?|recursive|filter|prefix|dir|cwd))(?:=|$)/;

export function expandScripts(given: readonly string[], folder: string): Expansion | undefined {
  if (!/^(?:npm|pnpm|yarn|bun)$/.test(plainName(given[0] ?? ''))) return undefined;
  const { argv, cwd } = inChosenPackage(given, folder);
  const expansion: Expansion = { commands: [], cwd, separators: [], isStrict: true, hasPreScript: false };
  const scripts: Record<string, unknown> = Object(manifestIn(cwd).scripts);
  const follow = (words: string[], isLast: boolean, within: string[]) => {
    const call = scriptCall(words);
    const script = call && !within.includes(call.name) ? scripts[call.name] : undefined;
    if (!call || typeof script !== 'string') return void expansion.commands.push(words);
    expansion.hasPreScript ||= `pre${call.name}` in scripts;
    const separator = call.manager === 'npm' ? call.args.indexOf('--') : undefined;
    if (isLast && separator === -1) expansion.separators.push('--');
    const passed = separator === undefined ? call.args : separator < 0 ? [] : call.args.slice(separator + 1);
    const { commands, isStrict } = splitScript(script);
    expansion.isStrict &&= isStrict;
    for (const command of commands) {
      const takesArguments = command === commands.at(-1);
      follow(takesArguments ? [...command, ...passed] : command, isLast && takesArguments, [...within, call.name]);
    }
  };
  follow([...argv], true, []);
  return expansion;
}

function plainName(program: string): string {
  return programName(program).replace(SCRIPT_EXTENSION, '');
}

function scriptCall([program = '', ...rest]: readonly string[]) {
  const words = [plainName(program), ...rest];
  const length = [2, 3, 4].find((count) => count <= words.length && SCRIPT_CALL.test(words.slice(0, count).join(' ')));
  if (!length) return undefined;
  const args = words.slice(length);
  const own = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  if (words[0] === 'npm' && own.some((it) => OTHER_PACKAGES.test(it))) return undefined;
  const name = words[length - 1]!;
  return { manager: words[0], name: name === 't' ? 'test' : name, args };
}

function splitScript(script: string): Pick<Expansion, 'commands' | 'isStrict'> {
  const commands: Command[] = [];
  const visit = (node: SyntaxNode) => (node.type === 'Command' ? commands.push(node) : forEachChild(node, visit));
  visit(parse(script));
  const joints = commands.map(({ pos }, at) => script.slice(commands[at - 1]?.end ?? 0, pos).replace(/\\?\s/g, ''));
  // After a `)`, a `;` or a `fi`, added arguments reach no command.
  const isClosed = !/^\s*(?:#|$)/.test(script.slice(commands.at(-1)?.end));
  return {
    commands: [...commands.map(wordsOf), ...(isClosed || commands.length === 0 ? [[]] : [])],
    isStrict: !isClosed && joints.every((it, at) => it === (at === 0 ? '' : '&&')),
  };
}

function wordsOf({ prefix, name, args }: Command): string[] {
  return [...prefix, ...(name ? [name] : []), ...args].flatMap((it) => {
    if (it.type === 'Assignment') return it.value.type === 'Word' ? `${it.name}=${it.value.value}` : it.text;
    return it.type === 'Word' ? it.value : [];
  });
}
