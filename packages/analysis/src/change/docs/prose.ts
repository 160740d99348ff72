// The documents and comments of a repository, and the parts of them that are written as code.
import { dialectOf, readLayout, type Span } from '@reforge/parser/internal';
import { isSearchedForMentions, isVendoredFolder } from '../../base/file-roles.ts';
import { folderOf } from '../../base/paths.ts';
import { DOCUMENT, RECORD } from '../../edit/move/old-place.ts';
import { SourceText } from '../../edit/text/source-text.ts';
import { distinct, spanAt, spanFrom } from '../../edit/text/spans.ts';
import type { View } from '../../graph/view.ts';

/** A `reference` is the target of a role or a directive, which a documentation tool looks up. */
export interface Code extends Span {
  kind: 'reference' | 'span' | 'example';
  /** The role, the directive, or an example's language. It may be empty. */
  tag: string;
}

const TEST_DATA = /(?:^|\/)(?:_*fixtures?_*|testdata|_*snapshots_*)\//;
/** Up to the next heading of its rank. */
const RECORD_SECTION =
  /^(#+) +(?:change ?log|changes|history|release notes|migrat\w+|upgrad\w+)\b.*(?:\r?\n(?!(?!\1#)#+ ).*)*/gim;
const COMMENT_MARK = /^[ \t]*(?:\/[/*]+!?|\*+(?!\S)|#+:?|[rRuU]?(?:"""|'''))|\*\/$|(?:"""|''')$/gm;

const FENCE = /^[ \t>]*(?<mark>`{3,}|~{3,}) *\{?(?<tag>[\w+-]*)[^`\n]*\n(?<code>[\s\S]*?)^[ \t>]*\k<mark>/dgm;
const INDENTED =
  /^(?<lead>[ \t]*)(?:\.\. +(?:code(?:-block)?|sourcecode|doctest|testcode):: *(?<tag>[\w+-]*)|(?!\.\. )(?:\S.*)?::)[ \t]*\r?\n(?<code>(?:(?:\k<lead>[ \t]+\S.*|[ \t]*)\r?\n)+)/dgm;
const EXAMPLES = [
  FENCE,
  INDENTED,
  /^[ \t]*(?:>>>|\.\.\.) (?<code>.*)/dgm,
  /@example\b(?<code>(?:.*\S.*\r?\n(?!\s*@))*.*)/dg,
];
const REFERENCES = [
  /(?:[:{](?:\w+:)?(?<tag>func|class|meth|attr|data|exc|obj|const|mod|any|deco)[:}])`(?<code>[^`]+)`/dg,
  /^[ \t]*(?:\.\. +(?:\w+:)?|`{3,}\{)(?<tag>auto(?!summary)\w+|(?:current)?module|function|class|\w*method|attribute|property|data|exception|decorator)(?:::|\}) +(?<code>.*)/dgm,
  /^[ \t]*:(?<tag>(?:\w+-)?members): +(?<code>.*)/dgm,
  /^(?<lead>[ \t]*)\.\. +(?<tag>autosummary)::.*\r?\n(?<code>(?:(?:\k<lead>[ \t]+\S.*|[ \t]*)\r?\n)+)/dgm,
  /^::: +(?<code>\w+(?:\.\w+)+)\s*$/dgm,
];
const SPANS = [
  /(?<!`)(?<mark>`{1,2})(?<code>(?:[^`\n]|\n(?!\s*\n))+)\k<mark>(?<!`{3})(?!`)/dg,
  /(?:<code>|\{@code )(?<code>[^<}\n]+)/dg,
];

export class Prose {
  readonly path: string;
  /** The file's text, with spaces for a source file's code and the marks of its comments, and for records of the past. */
  readonly text: string;
  readonly isDocument: boolean;
  #code: Code[] | undefined;

  private constructor(path: string, text: string) {
    this.path = path;
    this.text = text;
    this.isDocument = DOCUMENT.test(path);
  }

  static async of(path: string, text: string): Promise<Prose> {
    if (DOCUMENT.test(path)) return new Prose(path, text.replace(RECORD_SECTION, blank));
    const source = new SourceText(path, text, await readLayout({ dialect: dialectOf(path)!, text }));
    const docstrings = source.layout.lists
      .flatMap(({ items }) => items.slice(0, 1))
      .filter((it) => /^[ru]?(?:"""|''')/i.test(text.slice(it.start, it.start + 4)) && isAlone(source, it));
    let prose = '';
    // A `//tool:directive` is code.
    const comments = source.layout.comments.filter((it) => !/^\/\/[a-z]+:[a-z]/.test(source.slice(it)));
    for (const span of distinct([...comments, ...docstrings]))
      prose += blank(text.slice(prose.length, span.start)) + source.slice(span).replace(COMMENT_MARK, blank);
    return new Prose(path, prose + blank(text.slice(prose.length)));
  }

  codeAt(offset: number): Code | undefined {
    return spanAt(this.code, offset);
  }

  /** In order. What is inside an example is nothing else. */
  get code(): Code[] {
    if (this.#code) return this.#code;
    const isMarkdown = /\.(?:mdx?|markdown)$/.test(this.path);
    const kinds = [
      ['example', EXAMPLES.filter((it) => !isMarkdown || it === FENCE)],
      ['reference', REFERENCES],
      ['span', SPANS],
    ] as const;
    const found: Code[] = [];
    let rest = this.text;
    for (const [kind, patterns] of kinds)
      for (const pattern of patterns)
        rest = withoutMatches(rest, pattern, ({ groups, indices }) => {
          const { code = '', tag = '' } = groups!;
          // A fence may hold directives, or be one.
          if (kind === 'example' && /^(?:eval-rst|auto\w+|note|warning|tip|admonition)$/.test(tag)) return false;
          found.push({ ...spanFrom(indices!.groups!.code![0], code), kind, tag });
          return true;
        });
    this.#code = distinct(found);
    return this.#code;
  }

  lineBefore(offset: number): string {
    return this.text.slice(this.text.lastIndexOf('\n', offset - 1) + 1, offset);
  }

  /** The module in which a documentation tool looks up a bare name at the offset. */
  moduleAt(offset: number): string | undefined {
    const module = this.code.findLast(({ tag, end }) => end <= offset && /^(?:current|auto)?module$/.test(tag));
    return module && this.text.slice(module.start, module.end).trim();
  }
}

/** The documents and source files that hold one of the words, and that an edit may keep up to date. */
export function filesMentioning(view: View, words: readonly string[]): string[] {
  const { tree, program, texts } = view.graph;
  const isOwn = (path: string) => {
    const role = program.fileAt(path)?.role;
    if (role) return role !== 'generated' && role !== 'fixture';
    return DOCUMENT.test(path) && !RECORD.test(path) && !TEST_DATA.test(path) && !isSearchedForMentions(path);
  };
  return tree.paths.filter(
    (path) =>
      isOwn(path) &&
      view.includes(path) &&
      !tree.isAway(path) &&
      !tree.isPrivate(path) &&
      !tree.links.has(path) &&
      !isVendoredFolder(folderOf(path)) &&
      words.some((it) => texts.read(path).includes(it)),
  );
}

/** A string that is an argument or an element is no docstring. */
function isAlone(source: SourceText, string: Span): boolean {
  const before = source.uncommented.slice(Math.max(0, string.start - 400), string.start);
  return source.isString(string) && (string === source.statements[0] || /:\s*$/.test(before));
}

function blank(text: string): string {
  return text.replace(/[^\r\n]/g, ' ');
}

/** Blanks each match that `take` accepts. */
function withoutMatches(text: string, pattern: RegExp, take: (match: RegExpExecArray) => boolean): string {
  let rest = '';
  for (const match of text.matchAll(pattern))
    if (take(match)) rest += text.slice(rest.length, match.index) + blank(match[0]);
  return rest + text.slice(rest.length);
}
