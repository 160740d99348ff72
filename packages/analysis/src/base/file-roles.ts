// What a file is for, judging by its path.
import { dialectOf, SCRIPT_EXTENSIONS } from '@reforge/parser/internal';
import type { Config } from '@reforge/state/internal';
import { globMatcher } from './globs.ts';
import { baseName, extensionOf, isWithin, relativeTo } from './paths.ts';
import type { Patterns } from './patterns.ts';

/**
 * Only `source` and `test` files get findings. The others are `fixture` (input for tests), `example`, `migration`,
 * `generated`, `ignored` (by the user) and `prelude` (Reforge's own outline of a standard library).
 */
export type FileRole = 'source' | 'test' | 'fixture' | 'example' | 'migration' | 'generated' | 'ignored' | 'prelude';

/** A config, and the folder from which its paths start. */
export interface ScanSettings {
  scan: Config['scan'];
  frameworks?: Config['frameworks'];
  layers?: Config['layers'];
  base: string;
}

const VENDORED = /(?:^|\/)(?:vendor|_vendor|vendored|third[_-]?party|bower_components|site-packages|\.yarn|\.venv)\//;
const INSTALLED = /(?:^|\/)(?:bower_components|site-packages|\.yarn|\.venv)\//;
const INSTALLER_RECORD = /(?:^|\/)vendor\/(?:modules\.txt|autoload\.php|[^/]+\/\.cargo-checksum\.json)$/;
const EXAMPLE = /(?:^|\/)(?:_?examples?|samples?|demos?|docs?_src|playgrounds?|snippets)\//;
const MIGRATION = /(?:^|\/)(?:migrations?|alembic\/versions|db\/migrate)\//;
const GENERATED = /(?:^|\/)__generated__\/|[._](?:gen|generated|pb|pb\.gw|pb2|pb2_grpc|min)\.\w+$|(?:^|\/)zz_generated/;

const UNSUPPORTED_SOURCE = new Set(
  `c h cc cpp cxx hpp hh cs fs vb rb php swift m mm scala groovy dart lua pl pm r ex exs erl hs clj cljs ml zig nim jl
   elm coffee pyx s asm sol`.split(/\s+/),
);
const NOT_SEARCHED = new Set(
  `md markdown rst adoc txt mdc log lock lockb tsbuildinfo sum map snap po pot csv tsv jsonl ndjson svg bak backup old orig rej
   patch diff sarif png jpg jpeg gif webp ico pdf zip gz jar wasm ttf otf woff woff2 eot mp3 mp4 webm so dll exe bin class pyc pem crt der`.split(
    /\s+/,
  ),
);
const PAGE_OR_SETTINGS =
  /\.(?:[sx]?html?|\w*xml|xaml|jsonc?|ya?ml|toml|ini|cfg|conf(?:ig)?|properties|s?css|less|sql|g(?:raph)?ql|mdx|txt|sh|ps1|bat|cmd|gradle|jsp|ejs|hbs|pug|j2|jinja2?|tmpl|tpl)$|(?:^|\/)(?:Docker|Make)file$/i;
const PROSE_PATH =
  /(?:^|\/)(?:ISSUE_TEMPLATE\/|(?:locales?|langs?|i18n|l10n|translations?|messages)\/.*\.(?:json|ya?ml|xlf|toml)$)/;
const CONTENT =
  /\.(?:[sx]?html?|xml|ui|s[ac]ss|css|less|styl|sql|prisma|proto|g(?:raph)?ql|mdx?|txt|ejs|hbs|pug|njk|j2|jinja2?|tmpl|tpl|http)$|(?:^|\/)(?:src|public|static|assets|data|docs?|tests?|fixtures)\/(?!.*(?:conf|settings)).*\.json$|(?:openapi|swagger)[^/]*$/i;
/** A report, or a linter's baseline, lists files and functions whether they are used or not. */
const REPORT_PATH =
  /(?:^|\/)(?:(?:coverage|htmlcov|\.nyc_output|playwright-report)\/.*\.(?:html|json|xml)|(?:coverage|cobertura|jacoco|clover)[\w.-]*\.(?:xml|json|out)|cover\.out|(?:[\w.]*(?:lint|detekt)[\w.]*-)?baseline[\w.-]*\.xml|[^/]*\.(?:info|lcov|coverprofile))$/;
const NOT_SEARCHED_NAME =
  /^(?:LICEN[CS]E|COPYING|NOTICE|AUTHORS|CONTRIBUTORS|CHANGE|HISTORY|NEWS|README|CODEOWNERS|reforge[.-])|[.-]lock\.|^\.(?:eslint|stylelint|prettier)cache$|^\.\w+rules$|^\.(?:git|docker|npm|prettier|eslint)(?:ignore|attributes)$/;

/** Paths that the user's `include` does not claim, and that lie in someone else's code. */
export function vendoredMatcher(
  settings: ScanSettings,
  patterns: Patterns,
  repository = '',
): (path: string) => boolean {
  const isIncluded = settingMatcher(settings.scan.include, settings.base);
  return (path) => VENDORED.test(path.slice(repository.length).replace(patterns.packagePath, '')) && !isIncluded(path);
}

/** The vendored folder that holds a path. */
export function vendoredTreeOf(path: string): string {
  const match = VENDORED.exec(path)!;
  return path.slice(0, match.index + match[0].length - 1);
}

/** Whether a package manager filled the vendored folder that holds a path, so that nothing in it is the user's. */
export function installedMatcher(vendored: readonly string[]): (path: string) => boolean {
  const filled = new Set(vendored.filter((it) => INSTALLER_RECORD.test(it)).map(vendoredTreeOf));
  return (path) => INSTALLED.test(path) || filled.has(vendoredTreeOf(path));
}

export function isVendoredFolder(folder: string): boolean {
  return VENDORED.test(`${folder}/`);
}

/** Whether a path lies among fixtures, examples or someone else's code. */
export function isInSideFolder(path: string, patterns: Patterns): boolean {
  return patterns.fixture.test(path) || EXAMPLE.test(path) || VENDORED.test(path);
}

/** `reported` is the folder that the user asked about: that it is itself an example or a fixture does not count. */
export function roleFinder(
  settings: ScanSettings,
  patterns: Patterns,
  reported: string,
): (path: string, isTest: boolean, isGenerated: boolean, inRepository?: string) => FileRole {
  const isIncluded = settingMatcher(settings.scan.include, settings.base);
  const isIgnored = settingMatcher(settings.scan.ignore, settings.base);
  return (path, isTest, isGenerated, inRepository = path) => {
    const folders = (reported !== '' && isWithin(reported, path) ? relativeTo(reported, path) : inRepository).replace(
      patterns.packagePath,
      '',
    );
    if (isIncluded(path)) return isTest ? 'test' : 'source';
    if (isIgnored(path)) return 'ignored';
    if (isGenerated || GENERATED.test(path)) return 'generated';
    if (patterns.fixture.test(folders)) return 'fixture';
    if (EXAMPLE.test(folders)) return 'example';
    if (isTest) return 'test';
    return MIGRATION.test(folders) ? 'migration' : 'source';
  };
}

/** Whether it is a source file that a command or a loader may be given by its path. */
export function isScript(path: string): boolean {
  const extension = extensionOf(path);
  return SCRIPT_EXTENSIONS.some((it) => it === extension);
}

export function getsFindings(role: FileRole): boolean {
  return role === 'source' || role === 'test';
}

/** Whether a file that no dialect reads is program source all the same. */
export function isUnsupportedSource(path: string): boolean {
  const extension = extensionOf(path).toLowerCase();
  return UNSUPPORTED_SOURCE.has(extension) || dialectOf(`.${extension}`) !== undefined;
}

/** Whether a file that is not parsed could name code that is in use. Prose, lock files and media cannot. */
export function isSearchedForMentions(path: string): boolean {
  if (NOT_SEARCHED_NAME.test(baseName(path)) || PROSE_PATH.test(path) || REPORT_PATH.test(path)) return false;
  const isTemplate = /(?:^|\/)templates?\//.test(path) && /\.(?:txt|md|rst|svg)$/.test(path);
  return isTemplate || !NOT_SEARCHED.has(extensionOf(path).toLowerCase());
}

/** Whether a file that is not parsed is a page, a style sheet or data, where a plain word names no package. */
export function isContent(path: string): boolean {
  return CONTENT.test(path);
}

/** Whether a file that no dialect reads is of a kind that is always text, whatever its bytes look like. */
export function isMeantAsText(path: string): boolean {
  return PAGE_OR_SETTINGS.test(path) || isUnsupportedSource(path);
}

/** A pattern without a slash is a name, and matches at any depth. A folder stands for all that it holds. */
export function settingMatcher(patterns: readonly string[], base: string): (path: string) => boolean {
  const globs = patterns.flatMap((written) => {
    const pattern = written.replaceAll('\\', '/').replace(/\/$/, '');
    const anchored = pattern.includes('/') ? pattern.replace(/^\.?\//, '') : `**/${pattern}`;
    return [anchored, `${anchored}/**`];
  });
  const matches = globMatcher(globs);
  return (path) => globs.length > 0 && isWithin(base, path) && matches(relativeTo(base, path));
}
