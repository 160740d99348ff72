// The places where a script names a module: imports, loads, mocks, URLs, and types in comments.
import type { Span } from '@reforge/parser/internal';
import type { EditedFile } from '../../../edit/text/edited-file.ts';
import { spanFrom } from '../../../edit/text/spans.ts';

export interface Site extends Span {
  specifier: string;
  /** It replaces or extends the module's exports, instead of using them. */
  isStandIn: boolean;
  /** A URL or a reference, in which `./` may be left out. */
  omitsDot: boolean;
}

const LOADERS =
  'import|require|require\\.(?:resolve|context)|import\\.meta\\.(?:resolve|glob\\w*|hot\\??\\.accept)|module\\.hot\\.accept';
const MOCKERS =
  '(?:vi|vitest|jest)\\s*\\.\\s*(?:(?:do)?(?:[mM]ock|[uU]nmock)|dontMock|setMock|(?:import|require)(?:Actual|Mock)|(?:create|gen)MockFromModule|unstable_\\w+)|mock\\.module|proxyquire|rewire|esmock';
const CALL = '\\s*(?:<[^;]*>)?\\(\\s*(?:\\[(?:\\s*([\'"]) *\\1\\s*,)*\\s*)?$';
const LOAD = new RegExp(`(?<![\\w$]|(?<!\\.)\\.)(?:(?:from|import)\\s*$|(?:${LOADERS})${CALL})`);
const STAND_IN = new RegExp(
  `(?<![\\w$.])(?:declare\\s+module\\s*$|(?:${MOCKERS}|require\\.cache\\[require\\.resolve)${CALL})`,
);
/** In a comment, in a type that the parser masks, or in a component's markup. */
const UNPARSED =
  /(?:\bimport\(\s*|@import\b[^'"]{0,300}?|<(?:script|style|template)\b[^>]*\bsrc=|(?<url><reference\s+path=))(['"])(?<path>[^'"\n]+)\2/dg;
const LOOK_BEHIND = 200;

export function sitesIn(file: EditedFile): Site[] {
  const { text, code, uncommented } = file;
  const sites = new Map<number, Site>();
  for (const { start, end } of file.layout.strings) {
    const before = code.slice(Math.max(0, start - LOOK_BEHIND), start);
    const specifier = text.slice(start + 1, end - 1);
    const isUrl = /\bnew URL\(\s*$/.test(before) && /^\s*,\s*import\.meta\.url/.test(uncommented.slice(end, end + 80));
    const isStandIn = STAND_IN.test(before);
    const omitsDot = isUrl && /^[\w@-][^:]*$/.test(specifier);
    if (specifier && (isUrl || isStandIn || LOAD.test(before)))
      sites.set(start + 1, { start: start + 1, end: end - 1, specifier, isStandIn, omitsDot });
  }
  for (const { groups, indices, index } of text.matchAll(UNPARSED)) {
    const [specifier, start] = [groups!.path!, indices!.groups!.path![0]];
    const isInString = code[index] !== uncommented[index];
    const omitsDot = groups!.url !== undefined && !/^[./]/.test(specifier);
    if (!isInString && !sites.has(start))
      sites.set(start, { ...spanFrom(start, specifier), specifier, isStandIn: false, omitsDot });
  }
  return [...sites.values()];
}
