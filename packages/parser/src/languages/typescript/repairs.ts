// Masks for valid TypeScript and JavaScript that the grammars fail on.

import { DISGUISE, disguised } from '../../syntax/disguise.ts';
import { blank, type Mask, type Repair } from '../../syntax/masks.ts';
import { ampersands, keywordsInTags, RESERVED } from './jsx-repairs.ts';

/** `export type * from`, `import defer * as`, `export ... with {}` and `export default abstract class`. */
const moduleSyntax: Mask = (text) =>
  text
    .replace(/(?<=^[ \t]*export )type(?= \*)|(?<=^[ \t]*import )defer(?= \*)/gm, blank)
    .replace(/\b(?=with|assert)(?<=\bfrom\s*['"][^'"\n]*['"] +)(?:with|assert)\s*\{[^{}]*\}/g, blank)
    .replace(/(?<=\bexport default )abstract(?= class\b)/g, blank);

/** A declared default function that has no name: the mask lends it one. */
const namelessSignatures: Mask = (text) =>
  text.replace(/\bexport default function (?=[(<][^{}\n]*(?:\): \{\r?)?$)/gm, 'export function default ');

/** `<in T, out U>`. */
const variance: Mask = (text) =>
  text.replace(
    /\b(?:in out|in|out) (?=[A-Z][\w$]*\s*(?:[,>=]|extends\b))(?<=(?:[<,]|\*\/|\/\/.*\n)\s*(?:in out|in|out) )/g,
    blank,
  );

/** A generic call signature that follows another member with no semicolon reads as that member's type arguments. */
const signatureSeparators: Mask = (text) =>
  text.replace(
    /[ \t](?=<(?:(?:const )?[A-Z]\w*(?: extends|>\(|,| =)|\r?\n))(?<=^[ \t]+)/gm,
    (indent, offset: number) => {
      const before = text.slice(Math.max(0, offset - 2000), offset).replace(/\/\/.*|\/\*[\s\S]*?\*\//g, '');
      return /(?:[\w\])}]|[^=]>)$/.test(before.trimEnd()) ? ';' : indent;
    },
  );

/** The grammar reads `import('a')` in few of the places where a type can stand, so it is shown one long name. */
const typeImports: Mask = (text) =>
  text.replace(/(?<![\w$.])import\(\s*(['"])[^'"\n]+\1\s*\)(?=\s*>|\.(?!then\b|catch\b|finally\b)[\w$])/g, (found) =>
    DISGUISE.repeat(found.length),
  );

/** A member whose name starts with `in` reads as that operator when the line before it has no semicolon. */
const membersLikeOperators: Mask = (text) =>
  text.replace(/[ \t](?=in(?:stanceof)?(?:[\d_]\w*)?\??:)(?<=[^\s{,;]\s*\n[ \t]+)/g, ';');

/** Words that are keywords only before a name or a type, and the labels of a tuple. */
const contextualKeywords: Mask = (text) =>
  text
    .replace(/\b(?:using|abstract|accessor|unique)(?=\s*(?:[(),.=:;}]|[?!]:))|\b(?:keyof|infer)(?=[),.;])/g, disguised)
    .replace(/\b(?:any|boolean|new|number|object|string|symbol|unknown)(?=\??:)(?<=[[,]\s{0,80}\w+)/g, disguised);

/** `accessor a`, `for (using a of b)`, `keyof readonly A[]`, `[K in A]? : B`, and `global {}` in a declared module. */
const modifiers: Mask = (text) =>
  text
    .replace(
      /\baccessor(?= [\w$#]+[ \t]*(?:[=:;!?}]|\r?$))|(?<=\bkeyof )readonly\b|(?<=^[ \t]{1,80})global(?= \{)/gm,
      blank,
    )
    .replace(/(?<=\bfor (?:await )?\()(?:await )?using(?= [\w$]+ of )/g, (found) => 'const'.padStart(found.length))
    .replaceAll(']? :', ']?: ');

/** `export { a as class }` and `import { new as b }`, which JavaScript's grammar takes for keywords. */
const RESERVED_SPECIFIER = new RegExp(
  String.raw`\b(?!default\b)(?:${RESERVED})(?:(?= as [\w$]+\s*[,}])|(?=\s*[,}]| from\b)(?<=\bas \w+))`,
  'g',
);
const reservedSpecifiers: Mask = (text) => text.replace(RESERVED_SPECIFIER, disguised);

/** One mask, since either fault alone can cost the whole file and so hide that mending the other helps. */
const jsx: Repair = (text, parse) => ampersands(keywordsInTags(text), parse);

/** A tagged template may hold what would be a bad escape in a string. */
const rawEscapes: Mask = (text) =>
  text.replace(/\\\\|\\(?=u(?![\da-f]{4}|\{)|x(?![\da-f]{2}))/gi, (found) => (found.length === 1 ? '/' : found));

export const TYPESCRIPT_REPAIRS = [
  contextualKeywords,
  modifiers,
  rawEscapes,
  membersLikeOperators,
  namelessSignatures,
  moduleSyntax,
  variance,
  signatureSeparators,
  typeImports,
];
export const TSX_REPAIRS = [...TYPESCRIPT_REPAIRS, ampersands];
export const JAVASCRIPT_REPAIRS = [jsx, contextualKeywords, modifiers, rawEscapes, moduleSyntax, reservedSpecifiers];
export const COMPONENT_REPAIRS = [...TSX_REPAIRS, reservedSpecifiers];
