// What a copy in a script means, and what keeps its code from standing in another function.
import type { FunctionForm } from '@reforge/parser/internal';
import type { Copy, Page, Passage } from '../../../edit/merge/copy.ts';
import { codeOf, importsBinding, textOf } from '../../../edit/merge/writing.ts';
import { wordPattern } from '../../../edit/text/edited-file.ts';
import { beginningIn } from '../../../edit/text/spans.ts';
import type { Graph } from '../../../graph/graph.ts';
import type { CopyReading } from '../../contract/merging.ts';
import { SCRIPT } from '../extensions.ts';

const DIRECTIVE = /^(?:\s|\/\/.*|\/\*[\s\S]*?\*\/)*['"](use (?:client|server))['"]/;
const CHANGING = 'push|pop|shift|unshift|splice|sort|reverse|fill|set|add|delete|clear';

export const reading: CopyReading = {
  modifier: /^(?:export|default|const|let|var|function|public|private|protected|static|readonly|override|get|set)$/,
  isWrapper: ({ source }, { wrapper, end, declaration }) =>
    /^(?:React\.)?(?:memo|forwardRef)$/.test(wrapper) ||
    (/^(?:React\.)?useCallback$/.test(wrapper) && /^\s*,\s*\[\s*\]/.test(source.code.slice(end, declaration.end))),
  isBoundary(graph, { path }, user) {
    const directive = directiveOf(graph, path);
    return directive === 'use server' || (directive !== undefined && directive !== directiveOf(graph, user.path));
  },
  ownModule: /^(?:__dirname|__filename|module|exports)$/,
  hasImplicitReceiver: false,
  bindsMethods: false,
  hasNamedArguments: false,
  receiverOf: () => ({ word: 'this', isParameter: false }),
  hasOwnReceiver: (page, inner) => !isArrow(page, inner),
  importsOf: importsBinding,
  sharingOf,
  obstacle(copy, level, isCalledThrough) {
    const code = codeOf(copy);
    const isBound = copy.words.some(({ binding }) => binding === 'receiver');
    const own = /(?<![\w$.])(?:super|arguments|new\.target|eval(?=\())(?![\w$:])/.exec(code)?.[0];
    if (copy.name === 'constructor') return 'is a constructor';
    if (own) return `uses ${own}, which would be another function's`;
    if (/^\{\s*['"]use (?!strict)/.test(textOf(copy, copy.form.body))) return 'has a directive of its own';
    if (level === 'top' && /\.#[\w$]/.test(code)) return "uses its class's private names";
    if (level === 'local' && isBound && !isArrow(copy.page, copy.form)) return 'has a `this` of its own';
    const isOverloaded = copy.page.graph.program.topLevel(copy.page.file, copy.name).length > 1;
    if (isOverloaded && copy.place === 'top' && !isCalledThrough) return 'has overloads';
    return copy.parameters.some((it) => /^(?:this\b|@)/.test(textOf(copy, it)))
      ? 'declares its `this`, or decorates a parameter'
      : undefined;
  },
  isolated: (copy: Copy) => `function* isolated(${copy.parameters.map((it) => textOf(copy, it))}) ${asBlock(copy)}`,
};

export function directiveOf({ tree, texts }: Graph, path: string): string | undefined {
  return tree.has(path) ? DIRECTIVE.exec(texts.read(path))?.[1] : undefined;
}

/** A component's script says its language in its tag. */
export function isTyped({ file, source }: Page): boolean {
  return SCRIPT.test(file.path) ? file.language === 'typescript' : /<script[^>]*\blang=["']ts/.test(source.text);
}

function asBlock(copy: Copy): string {
  const body = textOf(copy, copy.form.body);
  return body.startsWith('{') ? body : `{ return (${body}) }`;
}

export function isArrow({ source }: Page, { body, start }: FunctionForm): boolean {
  return source.code.slice(start, body.start).trimEnd().endsWith('=>');
}

/** Types, and constants that nothing could tell apart: primitives, patterns without a position, and tables that are only read. */
function sharingOf({ page, span }: Passage, name: string): 'one' | undefined {
  const { source, tokens } = page;
  const code = source.code.slice(span.start, span.end);
  if (/^(?:export\s+)?(?:type|interface)\s/.test(code)) return 'one';
  const value = /^(?:export\s+)?const\s+[\w$]+[^=]*=\s*(.*)$/s.exec(code)?.[1];
  if (
    value === undefined ||
    /[\w$)>]\s*[(`]|\bawait\b/.test(value.replace(/\bnew (?:Set|Map|Intl\.\w+)(?:<.*?>)?\(/g, '['))
  )
    return undefined;
  const word = wordPattern(name).source;
  const hasPosition = beginningIn(tokens, span).some(
    ({ role, text }) => role === 'literal' && /^\/.*\/\w*[gy]\w*$/.test(text),
  );
  if (hasPosition && new RegExp(`${word}\\.(?:test|exec|lastIndex)`, 'u').test(source.code)) return undefined;
  if (!/^(?:[[{]|new\b)/.test(value)) return 'one';
  const path = String.raw`(?:\.[\w$]+|\[[^\]]*\])`;
  const isChanged = new RegExp(
    `${word}${path}*(?:\\.(?:${CHANGING})\\(|${path}\\s*(?:[-+*|?&]*=(?![=>])|\\+\\+|--))|(?:delete\\s+|assign\\()${word}`,
    'u',
  );
  const uses = [
    ...source.code.matchAll(new RegExp(`(?<!const\\s+|\\.\\.\\.|\\b(?:of|in|typeof)\\s+)${word}(?![.[])`, 'gu')),
  ];
  const isOnlyRead =
    (uses.length === 0 && !code.startsWith('export')) || /^[A-Z\d_]+$/.test(name) || /\bas const\b/.test(value);
  return isOnlyRead && !isChanged.test(source.code) && !/^(?:\[\s*\]|\{\s*\}|new \w+(?:<.*>)?\(\))/.test(value)
    ? 'one'
    : undefined;
}
