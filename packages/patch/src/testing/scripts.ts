// Follows a command through package scripts and launchers to the programs that it really runs.
import { programName } from '@reforge/host';
import { type Command, forEachChild, parse, type SyntaxNode } from 'unbash';
import { inChosenPackage, manifestIn } from './workspaces.ts';

export interface Expansion {
  /** Each simple command, in order. Arguments that are added to the whole reach the last. */
  commands: string[][];
  /** Where they run. */
  cwd: string;
  /** What must stand before added arguments, so that npm passes them on. */
  separators: string[];
  /** The whole succeeds only if every command does. */
  isStrict: boolean;
  /** A `pre` script runs first. */
  hasPreScript: boolean;
}

const SCRIPT_CALL = /^(?:(npm|pnpm|yarn)(?: -s| --silent)?(?: run| run-script)?|(bun) run) (?!run(?:-script)?$)\w\S*$/;
/** With one of these, the script is that of other packages. */
const OTHER_PACKAGES = /^(?:-w|-ws|-r|-F|-C|--(?:workspaces?|recursive|filter|prefix|dir|cwd))(?:=|$)/;
const LAUNCHERS = [
  /\w+=\S*/,
  /cross-env|env|bunx|(?:npx|c8|nyc)(?: -\S+)*/,
  /(?:npm|pnpm|yarn) exec(?: --)?|yarn run|pnpm|yarn/,
  /(?:dotenv|env-cmd)(?: \S+)*? --/,
  /(?:uv|poetry|pdm|pipenv) run(?: --(?:extra|group) \S+| -\S+)*/,
  /node(?: -\S+)*(?= \S*node_modules\/)/,
];
const LAUNCHER = new RegExp(`^(?:${LAUNCHERS.map(({ source }) => source).join('|')}) `);

export function expand(given: readonly string[], folder: string): Expansion {
  const runsScripts = /^(?:npm|pnpm|yarn|bun)$/.test(programName(given[0] ?? ''));
  const { argv, cwd } = runsScripts ? inChosenPackage(given, folder) : { argv: given, cwd: folder };
  const expansion: Expansion = { commands: [], cwd, separators: [], isStrict: true, hasPreScript: false };
  const scripts: Record<string, unknown> = runsScripts ? Object(manifestIn(cwd).scripts) : {};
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

/** A command without what only starts it, such as `npx` or `uv run`, and with its program under its plain name. */
export function withoutLaunchers(words: readonly string[]): string[] {
  const [program = '', ...args] = words;
  const plain = [program.includes('=') ? program : programName(program), ...args];
  const launcher = LAUNCHER.exec(plain.map((word) => word.replace(/\s/g, '_')).join(' '))?.[0];
  return launcher ? withoutLaunchers(plain.slice(launcher.split(' ').length - 1)) : plain;
}

function scriptCall([program = '', ...rest]: readonly string[]) {
  const words = [programName(program), ...rest];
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
