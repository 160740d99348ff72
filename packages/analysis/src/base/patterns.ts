// The kinds of file and of program that are told by their names, whichever language's code is being judged.
import { derived } from './collections.ts';

export const SYSTEMS =
  'ios|android|windows|win32|linux|darwin|macos|unix|posix|(?:free|open|net)bsd|solaris|illumos|aix|plan9|wasi|wasm';
/** Matches nothing. */
export const NONE = /(?!)/;

/** What holds for no one language. Each is tried on a whole path, unless it says otherwise. */
const GENERAL = {
  /** The end of a path whose folders are a package's name: `com/example/demo` is no example. */
  packagePath: NONE,
  /** Input for tests. */
  fixture:
    /(?:^|\/)(?:__fixtures__|__testfixtures__|__snapshots__|_?test[_-]?data|test[_-]fixtures|fixtures?|(?:tests?|\w+Test)\/(?:resources|assets|inputs?|projects))\//,
  /** The part of a path that names the one platform for which the file is built. */
  platform: new RegExp(`(?<=/(?:sys|os|platforms?)/)(?:${SYSTEMS})(?=/)`),
  /** A file's name, less its extension, if to import its folder is to import it. */
  indexStem: NONE,
  /** The same, if the file stands for its folder in another way. */
  entryStem: NONE,
  /** An extension that may be written for any other of this kind, since one is compiled to another. */
  transpiled: NONE,
  /** A file that a dotted name such as `shop.settings` can name. */
  dottedModule: NONE,
  /** A file whose paths are routes. */
  routes: NONE,
  /** A file whose folder is a project's root, by its name. */
  manifest: NONE,
  /** A file that makes its folder a unit of deployment, even in a language that is not parsed. */
  serviceMark: /\/(?:Dockerfile[^/]*|Containerfile|Procfile|Gemfile|[^/]+\.csproj)$/,
  /** An entry of some tool's, which says nothing of how the project starts. */
  toolConfig: /\.(?:config|conf)\.[^/]*$|(?:^|\/)\.[^/]+$/,
  /** Code whose blocks are lists of settings and dependencies, and so are no copies. */
  buildScript: NONE,
  /** A script that only fetches a build tool, and runs that. */
  toolWrapper: NONE,
  /** It lists files to check, format or ship, and runs none of them. */
  listsFiles: /(?:^|\/)\.?(?:codecov|labeler)[\w.-]*$/,
  /** Nothing makes a path of a bare word in it. */
  spellsPathsOut:
    /(?:^|\/)(?:Dockerfile[\w.-]*|(?:docker-)?compose[\w.-]*\.ya?ml|\.gitlab-ci\.yml)$|(?:^|\/)\.(?:github|circleci|vscode|idea|cursor)\/|\.(?:s?css|less|sql|prisma|mdc)$/,
  /** Its paths start beside it, so one that leads to a file there means no namesake. */
  hasExactPaths: NONE,
  /** A variable that it runs comes from outside. Elsewhere one is most often set in a way that was not followed. */
  setsNoVariables: /(?:^|\/)Procfile$/,
  /** Its commands run in its own folder, so a path in one is certain. */
  runsInItsFolder: /(?:^|\/)Procfile$/,
  /** It lies in a package that was installed into the project. */
  installed: NONE,
  /** A program that runs a source file, and takes none of its exports. It has no anchors, to be part of other patterns. */
  runtime: NONE,
  /** A word of the name of a container image that holds only a language or its tools. */
  plainImage: NONE,
  /** A keyword that so many declarations have that it says nothing of whether two are alike. */
  commonKeyword:
    /^(?:return|class|interface|struct|enum|type|const|var|static|public|private|protected|this|self|void)$/,
};

export type Patterns = typeof GENERAL;

/** Each matches what the general pattern does, or that of any language. */
export const patternsOf = derived((languages: readonly { patterns: Partial<Patterns> }[]): Patterns => {
  const joined = { ...GENERAL };
  for (const kind of Object.keys(GENERAL) as (keyof Patterns)[]) {
    const all = [GENERAL[kind], ...languages.flatMap(({ patterns }) => patterns[kind] ?? [])];
    joined[kind] = new RegExp(all.flatMap((it) => (it === NONE ? [] : it.source)).join('|') || NONE);
  }
  return joined;
});
