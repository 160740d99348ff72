// Finds the programs that a repository's scripts, images, task files and pipelines run.
import { programName } from '@reforge/host/internal';
import { derived, memoize } from '../../base/collections.ts';
import { isInSideFolder, isScript } from '../../base/file-roles.ts';
import { FileTree } from '../../base/file-tree.ts';
import { asText, valueAt } from '../../base/loose-data.ts';
import { baseName, folderOf, foldersAbove } from '../../base/paths.ts';
import type { Args, Repo, Script, Wrapped } from '../../graph/toolchain.ts';
import { imageName } from './images.ts';
import { builtPrograms, fileAt, folderAt, isTask } from './own-programs.ts';
import { absolute, isKnown, MAX_PATH, seenFrom } from './script.ts';
import { isBuiltin, type Shell, type ShellHost, walkShell } from './shell.ts';
import { readerFinder, shellTextOf } from './sources/index.ts';
import { isSystemProgram } from './system-programs.ts';
import { afterDashes, optionValues, wrappersOf } from './wrappers.ts';

export interface Command {
  /** Without its folder, version or wrapper: `vite` for `npx vite@5 build`, `flask` for `uv run python -m flask`. */
  program: string;
  args: string[];
  /** The file that has the command. */
  file: string;
  /** Where it runs, as a repository path, after any `cd`, `working-directory` or `--prefix`. */
  folder: string;
  /** The program is an image with an entry point of its own, and `folder` is what is copied or mounted into it. */
  isImage?: true;
}

/** How much shell is read for one file, with all that it runs. */
const MAX_CHARACTERS = 2_000_000;
const MAX_DEPTH = 16;
/** Capitals start PowerShell's commands and prose, and no tool of the languages that Reforge reads. */
const PROGRAM = /^(?:@[\w.-]+\/)?(?!\d+$)[a-z\d][\w.+-]*$/;
const POWERSHELL =
  /^(?:invoke|expand|compress|write|get|set|new|remove|copy|move|rename)-(?:web|archive|host|output|item|content|location|childitem)/;
const BUILD_OUTPUT = /(?:^|\/)(?:target|dist|build|out)\/|\.(?:(?:ba)?sh|ps1|jar)$/;
const commandsByTree = new WeakMap<FileTree, readonly Command[]>();

/** A file that cannot be read, or is too large to follow, is noted among the tree's problems. */
export function commandsOf({ tree, supports, patterns }: Repo): readonly Command[] {
  if (commandsByTree.has(tree)) return commandsByTree.get(tree)!;
  const repo = { tree, supports, patterns };
  const finder = new Finder(repo);
  const readerOf = readerFinder(repo);
  const isRoot = memoize((folder: string) => tree.filesIn(folder).some((it) => patterns.manifest.test(baseName(it))));
  for (const file of tree.paths) {
    const read = readerOf(file);
    if (!read || isInSideFolder(file, patterns) || tree.isAway(file) || tree.links.has(file)) continue;
    const project = foldersAbove(file).find(isRoot) ?? '';
    finder.read(file, () => read({ ...repo, file, folder: folderOf(file), project }));
  }
  return commandsByTree.set(tree, finder.commands()).get(tree)!;
}

/** The same languages with no files, so that no word is taken for a file or a task. */
const withoutFiles = derived(({ supports, patterns }: Repo) => ({ tree: new FileTree('/', []), supports, patterns }));

export function commandsIn(repo: Repo, script: string, file: string, folder: string): Command[] {
  const finder = new Finder(withoutFiles(repo));
  finder.read(file, () => [{ run: script, folder }]);
  return finder.commands();
}

class Finder {
  readonly #repo: Repo;
  readonly #found = new Map<string, Command>();
  readonly #followed = new Set<string>();
  /** Names that commands give to what they build, as with `go build -o`. */
  readonly #outputs = new Set<string>();
  /** Images that commands build, whose Dockerfiles say what they run. */
  readonly #images = new Set<string>();
  #room = 0;
  #depth = 0;

  constructor(repo: Repo) {
    this.#repo = repo;
  }

  commands(): Command[] {
    return [...this.#found.values()].filter(
      ({ program, isImage }) => !(isImage ? this.#images : this.#outputs).has(program),
    );
  }

  read(file: string, scripts: () => Script[]): void {
    this.#room = MAX_CHARACTERS;
    this.#depth = 0;
    try {
      for (const { run, folder = folderOf(file), cd = [], variables, given } of scripts()) {
        const start = cd.reduce((from, written) => folderAt(this.#repo, written, from), folder);
        this.#run({ run, given }, { folder: start, variables: new Map(variables), functions: new Map() }, file);
      }
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      this.#room = -1;
    }
    if (this.#room < 0) this.#repo.tree.problems.set(file, 'its commands are too many or too deeply nested to read');
  }

  #host(file: string): ShellHost {
    return {
      run: (words, shell) => this.#run({ run: words }, shell, file),
      folderAt: (written, from) => folderAt(this.#repo, written, from),
      spend: (cost) => this.#spend(cost),
    };
  }

  #spend(cost: number): boolean {
    this.#room -= cost;
    return this.#room >= 0;
  }

  #run({ run, given, ...lookUp }: Wrapped, shell: Shell, file: string): void {
    if (this.#depth === MAX_DEPTH) this.#room = -1;
    if (!this.#spend(run.length)) return;
    this.#depth++;
    if (given !== undefined) this.#image(run[0]!, folderAt(this.#repo, given, shell.folder), file);
    else if (typeof run === 'string') walkShell(run, { ...shell }, this.#host(file));
    else {
      const start = run.findIndex((it) => !/^\w+=(?!=)/.test(it));
      if (start >= 0) this.#command(run[start]!, run.slice(start + 1), lookUp, shell, file);
    }
    this.#depth--;
  }

  #image(program: string, folder: string, file: string): void {
    if (this.#repo.tree.hasFolder(folder) || folder === '')
      this.#add({ program, args: [], file, folder, isImage: true });
  }

  #add(command: Command): void {
    this.#found.set(JSON.stringify(command), command);
  }

  #command(
    written: string,
    args: string[],
    { mayBeTask, programOf }: Partial<Wrapped>,
    shell: Shell,
    file: string,
  ): void {
    const repo = this.#repo;
    const { supports, patterns } = repo;
    const variable = /^\$\{?([A-Za-z]\w*)\}?$/.exec(written)?.[1];
    const word = (variable && programCalled(repo, variable)) ?? written;
    if (variable && word === written) {
      if (patterns.setsNoVariables.test(file)) this.#add({ program: variable, args, file, folder: shell.folder });
      return;
    }
    if (word.length > MAX_PATH || isBuiltin(word) || shell.functions.has(word)) return;
    if (word === '.' || word === 'source') {
      this.#follow(fileAt(repo, args[0] ?? '', shell.folder, file), shell);
      return;
    }
    if (mayBeTask && isTask(repo, word, shell.folder)) return;
    const program = programOf?.(word, shell.folder, repo) ?? plainName(repo, word);
    if (!programOf && !patterns.toolWrapper.test(word)) {
      const path = fileAt(repo, word, shell.folder, file);
      if (path !== undefined || ((BUILD_OUTPUT.test(word) || isScript(word)) && !patterns.installed.test(word))) {
        this.#follow(path, { folder: shell.folder, variables: new Map(), functions: new Map(), args });
        if (/wait-for/.test(word)) for (const it of afterDashes(args)) this.#run(it, shell, file);
        return;
      }
    }
    if (!PROGRAM.test(program) || POWERSHELL.test(program)) return;
    const moved = folderOption(repo, program, args);
    const folder = moved === undefined ? shell.folder : folderAt(repo, moved, shell.folder);
    if (!/^(?:eval|exec|trap|command|builtin)$/.test(program) && !builtPrograms(repo).has(program)) {
      this.#add({ program, args: args.map((it) => seenFrom(folder, it)), file, folder });
    }
    for (const output of supports.flatMap(({ toolchain }) => toolchain.outputsOf?.(program, args) ?? []))
      this.#outputs.add(usualName(repo, output));
    if (/^(?:docker|podman)$/.test(program) && args.includes('build')) {
      for (const tag of optionValues(args, '-t --tag')) this.#images.add(imageName(tag));
    }
    for (const wrapped of wrappersOf(repo).get(program)?.(args) ?? []) this.#run(wrapped, { ...shell, folder }, file);
  }

  #follow(named: string | undefined, shell: Shell): void {
    const path = named && this.#repo.tree.follow(named);
    const text = path && shellTextOf(this.#repo.tree, path);
    if (!path || !text) return;
    // A sourced script is read for each caller, which needs its functions. Only `"$@"` makes arguments matter.
    const key = JSON.stringify([path, shell.folder, shell.variables.get('0'), /\$\{?[@*]/.test(text) && shell.args]);
    if (this.#followed.has(key)) return;
    this.#followed.add(key);
    if (!shell.variables.has('0')) shell.variables.set('0', absolute(path));
    walkShell(text, shell, this.#host(path));
  }
}

/** `$PYTHON`, `$NODE_BIN` and `$npm_execpath` hold what their names say. */
function programCalled(repo: Repo, variable: string): string | undefined {
  const name = variable.toLowerCase().replace(/^npm_(?=node)|_?(?:bin|cmd|exe|(?:exec)?path)$/g, '');
  if (/^(?:shell|editor|browser|pager)$/.test(name)) return 'true';
  return wrappersOf(repo).has(name) || isSystemProgram(name) ? name : undefined;
}

/** `vite@5`, `ruff==0.4` and `node_modules/vite/bin/vite.js` lose all but the name. A scope stays. */
function plainName(repo: Repo, word: string): string {
  const installed = repo.supports.map(({ toolchain }) => toolchain.packageAt?.(word)).find(Boolean);
  const name = installed ?? (/^@[\w.-]+\//.test(word) ? word : baseName(word));
  const plain = name.replace(/(?<=.)(?:@|[=<>~]=|\[|(?:-x86_64|-aarch64)?\.AppImage$).*/, '');
  if (!isKnown(plain)) return '';
  return plain.startsWith('@') ? plain : usualName(repo, plain);
}

function usualName({ supports }: Repo, program: string): string {
  return supports.reduce((name, { toolchain }) => toolchain.usualName?.(name) ?? name, programName(program));
}

/** The folder that an option such as `--prefix` makes a program run in. */
function folderOption({ supports }: Repo, program: string, args: Args): string | undefined {
  const tables = [{ make: '-C --directory' }, ...supports.map(({ toolchain }) => toolchain.folderOptions)];
  return optionValues(args, tables.map((it) => asText(valueAt(it, program))).join(' '))[0];
}
