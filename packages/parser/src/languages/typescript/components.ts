// Vue, Svelte and Astro files: scripts among markup, and the names that the markup uses.

import { type Expr, OUTSIDE, UNKNOWN, Want } from '../../facts/expressions.ts';
import { FileFlag, TOP_LEVEL, Use } from '../../facts/facts.ts';
import { blank } from '../../syntax/masks.ts';
import { ROOT, type Span } from '../../syntax/tree.ts';
import { instanceMember } from './options.ts';
import type { ScriptWalker } from './walker.ts';

export type ComponentKind = 'vue' | 'svelte' | 'astro';

const SCRIPT_OR_COMMENT =
  /<!--[\s\S]*?(?:-->|$)|(?<!['"`])<script\b((?:"[^"]*"|'[^']*'|[^'">])*?)(?:\/>|>([\s\S]*?)(?:<\/script\s*>|$))/dg;
const FRONT_MATTER = /^\s*---[ \t]*\r?\n([\s\S]*?)^---/dm;
const TAG = /<\/?([A-Za-z][\w.-]*)/dg;
const VUE_EXPRESSION =
  /\{\{([\s\S]*?)\}\}|\s(?:(?:[:@#.]|v-)[^\s=>]*|ref|generic)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'>]+))|\bv-bind\(['"]?([^)'"]*)|[:@#]\[([^\]]+)\]/dg;
/** `:title` alone binds `title`; `v-focus` means `vFocus`. */
const VUE_SHORTHAND = /[\s(,]:([\w-]+)(?=[\s/>),])|[\s(,](v-[\w-]+)/dg;
const OTHER_TEMPLATE = /<template\s[^>]*\blang=["'](?!html)/;
/** In Pug, a tag starts a line or follows a colon. */
const BARE_TAG = /(?:^[ \t]*|: |#\[)([a-z][\w-]*)/dgm;
/** Where a whole template is taken for code, the quotes after this hold code too. */
const BINDS_VALUE = /[\s(,](?:(?:[:@#]|v-)[^\s=]*|ref)=$|\bv-bind\($/;
const SVELTE_DIRECTIVE = /\s(?:use|transition|in|out|animate):([\w$.]+)|\s(?:bind|class|style):([\w$]+)(?![\w$=|-])/dg;
/** Vue takes any other tag for a component, whatever its case. */
export const NATIVE_TAGS = new Set(
  `a abbr address area article aside audio b base bdi bdo blockquote body br button canvas caption cite code col colgroup
  data datalist dd del details dfn dialog div dl dt em embed fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 head
  header hgroup hr html i iframe img input ins kbd label legend li link main map mark menu meta meter nav noscript object
  ol optgroup option output p param picture pre progress q rp rt ruby s samp script section select slot small source span
  strong style sub summary sup table tbody td template textarea tfoot th thead time title tr track u ul var video wbr
  component transition teleport suspense svg animate circle clipPath defs desc ellipse filter foreignObject g image line
  linearGradient marker mask path pattern polygon polyline radialGradient rect set stop symbol text textPath tspan use
  view`.split(/\s+/),
);
/** The component takes members from others, whose names are not known here. */
const BORROWS = /\b(?:mixins|extends)\s*[:(,]|\bclass\s+\w*\s*extends\b|<script\b[^>]*\ssrc=/;
const MAX_INDENT = 80;
const TOKEN = /'[^'\n]*'|"[^"\n]*"|(?<![\w$])([A-Za-z_$][\w$]*)/g;

/** Blanks all but the scripts. */
export function keepScripts(kind: ComponentKind, text: string): string {
  let masked = '';
  for (const { start, end } of scriptSpans(kind, text))
    masked += blank(text.slice(masked.length, start)) + text.slice(start, end);
  return masked + blank(text.slice(masked.length));
}

export function scriptGrammar(kind: ComponentKind, text: string): string {
  const languages = [...text.matchAll(/<script\b[^\n]*?\blang=["']?(tsx|typescript|ts)\b/g)].map((it) => it[1]);
  if (languages.includes('tsx')) return 'tsx';
  return kind === 'astro' || languages.length > 0 || /^\s*lang=["']ts["']/m.test(text) ? 'typescript' : 'javascript';
}

/** Adds what the markup uses to a walk of the scripts. */
export function readMarkup(w: ScriptWalker, kind: ComponentKind, text: string): void {
  const markup = new Markup(w, kind === 'vue' && BORROWS.test(text));
  const rest = withoutScripts(kind, text);
  for (const { start, end } of expressionsIn(kind, rest)) markup.readCode(rest.slice(start, end), start);
  for (const { start, end } of captures(rest, kind === 'vue' ? VUE_SHORTHAND : SVELTE_DIRECTIVE))
    markup.readName(rest.slice(start, end), start);
  for (const { start, end } of captures(rest, TAG)) markup.readTag(rest.slice(start, end), start, kind === 'vue');
  if (kind === 'vue' && OTHER_TEMPLATE.test(rest))
    for (const { start, end } of captures(rest, BARE_TAG)) markup.readTag(rest.slice(start, end), start, true);
  for (const script of text.matchAll(/<script\b[^>]*\bsrc=["'](\.[^"']+)/g)) {
    w.referAt(w.addImport(ROOT, { specifier: script[1]! }), script.index, Use.Value);
  }
  // A component's statements run when it is used, not when someone runs the file.
  w.flags &= ~FileFlag.RunsCode;
  if (!w.exports.some(({ name }) => name === 'default')) w.addExport('default', OUTSIDE, ROOT);
}

class Markup {
  readonly #w: ScriptWalker;
  readonly #declared: Set<string>;
  readonly #borrows: boolean;

  constructor(w: ScriptWalker, borrows: boolean) {
    this.#w = w;
    this.#borrows = borrows;
    this.#declared = new Set([
      ...w.imports.map(({ alias }) => alias),
      ...w.definitions.filter(({ parent }) => parent === TOP_LEVEL).map(({ name }) => name),
    ]);
  }

  readCode(code: string, offset: number): void {
    const w = this.#w;
    let value: Expr = UNKNOWN;
    let valueEnd = -1;
    for (const { 0: token, 1: name, index } of code.matchAll(TOKEN)) {
      const end = index + token.length;
      const use = /^[?!]?\.[^[]/.test(code.slice(end, end + 3))
        ? Use.Qualifier
        : code[end] === '('
          ? Use.Call
          : Use.Value;
      if (name === undefined) {
        // In markup, quotes may also be apostrophes in text, or an attribute's, with code between them.
        const isBound = BINDS_VALUE.test(code.slice(Math.max(index - MAX_INDENT, 0), index));
        if (isBound || /[{(<]/.test(token)) this.readCode(token.slice(1, -1), offset + index + 1);
        else w.noteString(token.slice(1, -1), offset + index + 1);
      } else if (code[index - 1] === '.' && code[index - 2] !== '.') {
        const object = /^[?!]?\.$/.test(code.slice(valueEnd, index)) ? value : UNKNOWN;
        value = w.referAt(w.build.member(object, w.build.intern(name)), offset + index, use);
      } else if (!isKeyAt(code, index, end)) {
        value = this.#readVariable(name, offset + index, use);
      }
      valueEnd = end;
    }
  }

  #readVariable(name: string, offset: number, use: Use): Expr {
    const isDeclared = this.#declared.has(name);
    const member = instanceMember(this.#w, name, this.#borrows && !isDeclared);
    if (member !== undefined) return this.#w.referAt(member, offset, use);
    if (isDeclared || !name.startsWith('$')) return this.#refer(name, offset, use);
    // `$count` reads the store `count`.
    this.#refer(name.slice(1), offset + 1, use);
    return UNKNOWN;
  }

  readName(name: string, offset: number): void {
    this.readCode(camelCase(name), offset);
  }

  /** Vue finds `MyButton` for `<my-button>` too. */
  readTag(tag: string, offset: number, isVue: boolean): void {
    if (/^[A-Z]|\./.test(tag)) this.readCode(tag, offset);
    if (!isVue || /^[A-Z]|\./.test(tag)) return;
    const name = camelCase(tag);
    this.#refer(name[0]!.toUpperCase() + name.slice(1), offset, Use.Call);
    if (!NATIVE_TAGS.has(tag)) this.#refer(name, offset, Use.Call);
  }

  /** What the scripts do not declare is a prop, a loop's variable or a global. */
  #refer(name: string, offset: number, use: Use): Expr {
    const w = this.#w;
    return this.#declared.has(name) ? w.referAt(w.build.name(w.build.intern(name), Want.Any), offset, use) : UNKNOWN;
  }
}

function scriptSpans(kind: ComponentKind, text: string): Span[] {
  const front = kind === 'astro' ? FRONT_MATTER.exec(text)?.indices?.[1] : undefined;
  const spans = [...text.matchAll(SCRIPT_OR_COMMENT)].flatMap(({ 1: attributes = '', indices }) => {
    const body = indices?.[2];
    const isCode = !/\btype=["'](?!module|text\/(?:java|type)script)/.test(attributes);
    return body && isCode && body[0] >= (front?.[1] ?? 0) ? { start: body[0], end: body[1] } : [];
  });
  return front ? [{ start: front[0], end: front[1] }, ...spans] : spans;
}

/** The markup alone: scripts, comments and plain styles are blanked. */
export function withoutScripts(kind: ComponentKind, text: string): string {
  let masked = '';
  for (const { start, end } of scriptSpans(kind, text))
    masked += text.slice(masked.length, start) + blank(text.slice(start, end));
  const rest = (masked + text.slice(masked.length)).replace(/<!--[\s\S]*?(?:-->|$)/g, blank);
  return kind === 'vue' ? rest : rest.replace(/(?<=<style\b[^>]{0,200}>)[\s\S]*?(?=<\/style>|$)/g, blank);
}

export function expressionsIn(kind: ComponentKind, markup: string): Span[] {
  return kind === 'vue' ? vueExpressions(markup) : bracedExpressions(markup);
}

/** Whether the name between the offsets is the key in `{ key: value }`. */
export function isKeyAt(code: string, start: number, end: number): boolean {
  return code[end] === ':' && /[{,]\s*$/.test(code.slice(Math.max(start - MAX_INDENT, 0), start));
}

/** A template in another language, such as Pug, is taken for code throughout. */
function vueExpressions(markup: string): Span[] {
  return OTHER_TEMPLATE.test(markup) ? [{ start: 0, end: markup.length }] : captures(markup, VUE_EXPRESSION);
}

function bracedExpressions(markup: string): Span[] {
  const spans: Span[] = [];
  let depth = 0;
  for (const { 0: brace, index } of markup.matchAll(/[{}]/g)) {
    if (brace === '{' && depth++ === 0) spans.push({ start: index + 1, end: markup.length });
    else if (brace === '}' && depth > 0 && --depth === 0) spans.at(-1)!.end = index;
  }
  return spans;
}

function captures(text: string, pattern: RegExp): Span[] {
  return [...text.matchAll(pattern)].flatMap(({ indices }) =>
    indices!.slice(1).flatMap((it) => (it ? { start: it[0], end: it[1] } : [])),
  );
}

export function camelCase(name: string): string {
  return name.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
}
