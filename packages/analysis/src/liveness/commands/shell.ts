// Walks a shell script, and gives the words of each command that starts a program.
import { type Command, forEachChild, parse, type SyntaxNode, type Word, type WordPart } from 'unbash';
import { wordSet } from '../../graph/framework-rule.ts';
import { absolute, isKnown, MAX_PATH, UNKNOWN } from './script.ts';

/** What a script can change for the commands after it, and shares with a script that it sources. */
export interface Shell {
  folder: string;
  variables: Map<string, string>;
  functions: Map<string, SyntaxNode>;
  /** What `"$@"` stands for, if that is known. */
  args?: readonly string[] | undefined;
}

export interface ShellHost {
  run(words: readonly string[], shell: Shell): void;
  folderAt(written: string, from: string): string;
  /** Counts work, and says whether there is room for more. */
  spend(cost: number): boolean;
}

const BUILTINS = wordSet(`: [ alias bg bind break caller compgen complete continue declare dirs disown echo enable exit
  export false fc fg getopts hash help history jobs kill let local logout mapfile printf pwd read readarray readonly return
  set shift shopt suspend test times true type typeset ulimit umask unalias unset wait autoload emulate print setopt zmodload
  if then elif else fi for in do done while until case esac function select`);
const MAX_VALUE_LENGTH = 4096;

export function walkShell(text: string, shell: Shell, host: ShellHost): void {
  if (host.spend(text.length)) new Walk(shell, host).visit(parse(text.replace(/\r\n?/g, '\n')));
}

export function isBuiltin(name: string): boolean {
  return BUILTINS.has(name);
}

class Walk {
  readonly #shell: Shell;
  readonly #host: ShellHost;
  readonly #earlierFolders: string[] = [];
  readonly #running = new Set<string>();

  constructor(shell: Shell, host: ShellHost) {
    this.#shell = shell;
    this.#host = host;
  }

  readonly visit = (node: SyntaxNode): void => {
    const shell = this.#shell;
    const { folder, args } = shell;
    // A substitution is parsed again at each level of nesting.
    if (node.type === 'CommandExpansion' && !this.#host.spend(node.text.length)) return;
    // A function may call one that is defined further down.
    if (node.type === 'Script') {
      for (const { command } of node.commands) {
        if (command.type === 'Function') shell.functions.set(command.name.value, command.body);
      }
    } else if (node.type === 'Function') {
      shell.functions.set(node.name.value, node.body);
      shell.args = undefined;
    } else if (node.type === 'For') shell.variables.delete(node.name.value);
    forEachChild(node, this.visit);
    if (node.type === 'Command') this.#command(node);
    else if (node.type === 'Assignment' && node.value.type === 'Word' && !node.append) {
      shell.variables.set(node.name, this.#text(node.value));
    } else if (node.type === 'Function') Object.assign(shell, { folder, args });
    else if (node.type === 'Subshell' || node.type === 'CommandExpansion') shell.folder = folder;
  };

  #command(command: Command): void {
    const shell = this.#shell;
    const [name, ...args] = this.#wordsOf(command);
    if (name === undefined) return;
    if (shell.functions.has(name) && !this.#running.has(name)) this.#call(name, args);
    else if (name === 'cd' || name === 'pushd' || name === 'popd') {
      const target = name === 'popd' ? '-' : (args.find((it) => !/^-./.test(it)) ?? '.');
      if (target === '-') shell.folder = this.#earlierFolders.pop() ?? shell.folder;
      else {
        this.#earlierFolders.push(shell.folder);
        shell.folder = this.#host.folderAt(target, shell.folder);
      }
    } else if (name === 'shift') shell.args = undefined;
    else if (!shell.functions.has(name)) this.#host.run([name, ...args], shell);
  }

  /** The body was read where it is defined. It is read again for what `retry vite build` hands to `"$@"`. */
  #call(name: string, args: string[]): void {
    const shell = this.#shell;
    const body = shell.functions.get(name)!;
    if (args.length === 0 || !this.#host.spend(body.end - body.pos)) return;
    const before = { folder: shell.folder, args: shell.args };
    shell.args = args;
    this.#running.add(name);
    this.visit(body);
    this.#running.delete(name);
    Object.assign(shell, before);
  }

  #wordsOf({ name, args }: Command): string[] {
    return [...(name ? [name] : []), ...args].flatMap((word) => {
      if (word.type === 'Assignment') return word.text;
      if (/^"?\$\{?[@*]\}?"?$/.test(word.text)) return this.#shell.args ?? UNKNOWN;
      const text = this.#text(word);
      const isSplit = word.text.startsWith('$') && !/['"]/.test(word.text) && word.parts?.length === 1;
      return isSplit ? text.split(/\s+/).filter(Boolean) : text;
    });
  }

  #text(word: Word): string {
    const text = word.parts ? word.parts.map(this.#partText).join('') : word.value;
    return word.parts && text.length > MAX_VALUE_LENGTH && text.length > word.text.length ? UNKNOWN : text;
  }

  readonly #partText = (part: WordPart): string => {
    switch (part.type) {
      case 'DoubleQuoted':
        return part.parts.map(this.#partText).join('');
      case 'SimpleExpansion':
        return this.#variable(part.text.slice(1)) ?? part.text;
      case 'ParameterExpansion': {
        const { operation, parameter, prefix } = part;
        const value = prefix ? undefined : this.#variable(parameter);
        if (!operation) return value ?? part.text;
        if (operation.type !== 'Default' || !/[-=]/.test(operation.operator)) return UNKNOWN;
        return value || this.#text(operation.operand) || UNKNOWN;
      }
      case 'CommandExpansion':
        if (part.text.length > MAX_PATH) return UNKNOWN;
        return this.#output(part.script?.commands[0]?.command) ?? UNKNOWN;
      default:
        return 'value' in part ? part.value : part.text;
    }
  };

  #variable(name: string): string | undefined {
    if (name === 'PWD') return absolute(this.#shell.folder);
    if (/^(?:GITHUB_WORKSPACE|CI_PROJECT_DIR)$/.test(name)) return absolute('');
    return this.#shell.variables.get(name === 'BASH_SOURCE' ? '0' : name);
  }

  /** What the usual ways of finding a folder or a program print. */
  #output(node: SyntaxNode | undefined): string | undefined {
    const first = node?.type === 'AndOr' ? node.commands[0] : node;
    if (first?.type !== 'Command') return undefined;
    const [name, ...args] = this.#wordsOf(first);
    const last = args.at(-1) ?? '';
    if (name === 'pwd') return this.#variable('PWD');
    if (last === '--show-toplevel') return absolute('');
    if (!isKnown(last)) return undefined;
    if (name === 'dirname') return `${last}/..`;
    return /^(?:cd|realpath|readlink|which|command)$/.test(name ?? '') ? last : undefined;
  }
}
