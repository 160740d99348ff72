// Finds the programs that a repository's scripts, images, task files and pipelines run.
import { programName } from '@reforge/host';
import { derived } from '../../base/collections.ts';
import { isInSideFolder } from '../../base/file-roles.ts';
import { FileTree } from '../../base/file-tree.ts';
import { baseName, folderOf } from '../../base/paths.ts';
import { imageName } from './images.ts';
import { OwnPrograms } from './own-programs.ts';
import { absolute, isKnown, MAX_PATH, type Script, seenFrom } from './script.ts';
import { isBuiltin, type Shell, type ShellHost, walkShell } from './shell.ts';
import { readerOf, shellTextOf } from './sources/index.ts';
import { isSystemProgram } from './system-programs.ts';
import { folderOption, isWrapper, optionValues, type Wrapped, wrappedBy } from './wrappers.ts';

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
/** A variable that one of these runs comes from outside. Elsewhere it is most often set in a way that was not followed. */
const SETS_NO_VARIABLES = /(?:^|\/)(?:package\.json|deno\.jsonc?|Procfile|Pipfile)$/;
const BUILD_OUTPUT = /(?:^|\/)(?:target|dist|build|out)\/(?!.*node_modules)|\.(?:(?:ba)?sh|py|[cm]?[jt]sx?|ps1|jar)$/;

/** A file that cannot be read, or is too large to follow, is noted among the tree's problems. */
export const commandsOf: (tree: FileTree) => readonly Command[] = derived((tree) => {
  const finder = new Finder(tree);
  for (const file of tree.paths) {
    const read = readerOf(file);
    if (!read || isInSideFolder(file) || tree.isAway(file) || tree.links.has(file)) continue;
    const place = { tree, file, folder: folderOf(file), project: finder.own.projectRootOf(file) };
    finder.read(file, () => read(place));
  }
  return finder.commands();
});

export function commandsIn(script: string, file: string, folder: string): Command[] {
  const finder = new Finder(new FileTree('/', []));
  finder.read(file, () => [{ run: script, folder }]);
  return finder.commands();
}

class Finder {
  readonly own: OwnPrograms;
  readonly #tree: FileTree;
  readonly #found = new Map<string, Command>();
  readonly #followed = new Set<string>();
  /** Names that commands give to what they build, as with `go build -o`. */
  readonly #outputs = new Set<string>();
  /** Images that commands build, whose Dockerfiles say what they run. */
  readonly #images = new Set<string>();
  #room = 0;
  #depth = 0;

  constructor(tree: FileTree) {
    this.#tree = tree;
    this.own = new OwnPrograms(tree);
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
      for (const { run, folder, cd = [], variables, given } of scripts()) {
        const start = cd.reduce((from, written) => this.own.folderAt(written, from), folder);
        this.#run({ run, given }, { folder: start, variables: new Map(variables), functions: new Map() }, file);
      }
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      this.#room = -1;
    }
    if (this.#room < 0) this.#tree.problems.set(file, 'its commands are too many or too deeply nested to read');
  }

  #host(file: string): ShellHost {
    return {
      run: (words, shell) => this.#run({ run: words }, shell, file),
      folderAt: (written, from) => this.own.folderAt(written, from),
      spend: (cost) => this.#spend(cost),
    };
  }

  #spend(cost: number): boolean {
    this.#room -= cost;
    return this.#room >= 0;
  }

  #run({ run, kind, given }: Wrapped, shell: Shell, file: string): void {
    if (this.#depth === MAX_DEPTH) this.#room = -1;
    if (!this.#spend(run.length)) return;
    this.#depth++;
    if (given !== undefined) this.#image(run[0]!, this.own.folderAt(given, shell.folder), file);
    else if (typeof run === 'string') walkShell(run, { ...shell }, this.#host(file));
    else {
      const start = run.findIndex((it) => !/^\w+=(?!=)/.test(it));
      if (start >= 0) this.#command(run[start]!, run.slice(start + 1), kind, shell, file);
    }
    this.#depth--;
  }

  #image(program: string, folder: string, file: string): void {
    if (this.#tree.hasFolder(folder) || folder === '') this.#add({ program, args: [], file, folder, isImage: true });
  }

  #add(command: Command): void {
    this.#found.set(JSON.stringify(command), command);
  }

  #command(written: string, args: string[], kind: Wrapped['kind'], shell: Shell, file: string): void {
    const { own } = this;
    const variable = /^\$\{?([A-Za-z]\w*)\}?$/.exec(written)?.[1];
    const word = (variable && programCalled(variable)) ?? written;
    if (variable && word === written) {
      if (SETS_NO_VARIABLES.test(file)) this.#add({ program: variable, args, file, folder: shell.folder });
      return;
    }
    if (word.length > MAX_PATH || isBuiltin(word) || shell.functions.has(word)) return;
    if (word === '.' || word === 'source') {
      this.#follow(own.fileAt(args[0] ?? '', shell.folder, file), shell);
      return;
    }
    if (kind === 'script' && own.isScript(word, shell.folder)) return;
    if (kind === 'module' && own.isModule(word, shell.folder)) return;
    const program = kind === 'module' ? word.split('.')[0]!.toLowerCase() : plainName(word);
    // These two are files of the repository, and only fetch the real tool.
    if (!/(?:gradle|mvn)w(?:\.\w+)?$/.test(word) && kind !== 'module') {
      const path = own.fileAt(word, shell.folder, file);
      if (path !== undefined || (BUILD_OUTPUT.test(word) && !word.includes('node_modules/'))) {
        this.#follow(path, { folder: shell.folder, variables: new Map(), functions: new Map(), args });
        if (/wait-for/.test(word)) for (const it of wrappedBy('wait-for', args)) this.#run(it, shell, file);
        return;
      }
    }
    if (!PROGRAM.test(program) || POWERSHELL.test(program)) return;
    const moved = folderOption(program, args);
    const folder = moved === undefined ? shell.folder : own.folderAt(moved, shell.folder);
    if (!/^(?:eval|exec|trap|command|builtin)$/.test(program) && !own.isBuilt(program)) {
      this.#add({ program, args: args.map((it) => seenFrom(folder, it)), file, folder });
    }
    if (program === 'go' && args[0] === 'build' && !args.some((it) => /^[\w-]+\.\w+\/[^=]*$/.test(it))) {
      for (const output of optionValues(args, '-o')) this.#outputs.add(usualName(output));
    }
    if (/^(?:docker|podman)$/.test(program) && args.includes('build')) {
      for (const tag of optionValues(args, '-t --tag')) this.#images.add(imageName(tag));
    }
    for (const wrapped of wrappedBy(program, args)) this.#run(wrapped, { ...shell, folder }, file);
  }

  #follow(named: string | undefined, shell: Shell): void {
    const path = named && this.#tree.follow(named);
    const text = path && shellTextOf(this.#tree, path);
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
function programCalled(variable: string): string | undefined {
  const name = variable.toLowerCase().replace(/^npm_(?=node)|_?(?:bin|cmd|exe|(?:exec)?path)$/g, '');
  if (/^(?:shell|editor|browser|pager)$/.test(name)) return 'true';
  return isWrapper(name) || isSystemProgram(name) ? name : undefined;
}

/** `vite@5`, `ruff==0.4` and `node_modules/vite/bin/vite.js` lose all but the name. A scope stays. */
function plainName(word: string): string {
  const installed = /.*node_modules\/((?:@[^/]+\/)?[^./][^/]*)\//.exec(word)?.[1];
  const name = installed ?? (/^@[\w.-]+\//.test(word) ? word : baseName(word));
  const plain = name.replace(/(?<=.)(?:@|[=<>~]=|\[|(?:-x86_64|-aarch64)?\.AppImage$).*/, '');
  if (!isKnown(plain)) return '';
  return plain.startsWith('@') ? plain : usualName(plain);
}

/** `python3.12` is `python`, and `./gradlew` is `gradle`. */
function usualName(program: string): string {
  return programName(program)
    .replace(/\.[cm]?js$/i, '')
    .replace(/^(gradle|mvn)w$/, '$1')
    .replace(/^(?:python[\d.]*|py)$/, 'python')
    .replace(/^pip[\d.]+$/, 'pip');
}
