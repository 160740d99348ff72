// Finds the old name in templates, configs and scripts, where it could mean the symbol.

import { dialectOf, isPlainWord, languageOf } from '@reforge/parser/internal';
import escapeRegExp from 'escape-string-regexp';
import type { Rename } from '../../edit/rename/rename.ts';
import { NO_SYMBOL } from '../../graph/resolve/program.ts';
import type { UnparsedRules } from '../../languages/contract/renaming.ts';
import { supportOf } from '../../languages/index.ts';
import { isMentioned } from '../../liveness/text-mentions.ts';
import { qualifiersOf } from './strings.ts';

const TEMPLATE =
  /\.(?:x?html?|jinja2?|j2|tmpl|tpl|gohtml|gotmpl|jsp|ftlh?|vm|hbs|handlebars|mustache|ejs|njk|liquid|twig|txt|md)$/;
/** What opens a part of a template that is evaluated, and has not been closed. */
const IN_CODE = /(?:\{[{%]|[$*]\{)[^}]*$|<%(?:[^%]|%[^>])*$|(?:[([*:@]|\bv-|\bx-|\bon)[\w.:()[\]-]+="[^"]*$/;
/** What stands before a name that is looked up: `module.`, `Type#`, `{{ .`, `${`, `method="` or `name=".`. */
const QUALIFIER = /(?:\w[.:#]+|\{\{[^}\n]*|[$#*]\{|=["']\.?)$/;
const CONFIG = /\.(?:ya?ml|toml|json|cfg|ini|sh)$|file$/;
const NAMES_NO_CODE = /\.(?:s?css|less)$|(?:^|\/)messages(?:_\w+)?\.properties$/;
const REACH = 300;

export function noteUnparsedFiles(rename: Rename, rules: UnparsedRules): void {
  const { subject, draft, isUsedAsData } = rename;
  const { graph, symbols, name, home } = subject;
  const { program } = graph;
  const { isDynamic } = graph.evaluator.resolverOf(home).semantics;
  const isUsable = isUsedAsData || [...symbols].some((symbol) => isMentioned(graph, symbol));
  const word = new RegExp(`(?<![\\w$/-])${escapeRegExp(name)}(?![\\w$-])`, 'g');
  const qualifiers = [...new Set([...symbols].flatMap((it) => qualifiersOf(rename, it).slice(-1)))];
  const topLevel = [...symbols].filter((it) => program.parent(it) === NO_SYMBOL);
  for (const path of graph.texts.filesWith(name).filter((it) => !NAMES_NO_CODE.test(it))) {
    const text = graph.texts.read(path);
    const namesOwner = () => qualifiers.some((it) => it !== name && text.includes(it));
    const textBefore = (offset: number) => text.slice(Math.max(offset - REACH, 0), offset);
    const isFullName = (offset: number) =>
      topLevel.some((it) => rules.isFullName?.(subject, it, path, textBefore(offset)));
    const couldMean = (offset: number) => {
      const before = textBefore(offset);
      if (TEMPLATE.test(path)) {
        const isInScript = text.lastIndexOf('<script', offset) > text.lastIndexOf('</script', offset);
        const place = {
          before,
          isInScript,
          isInCode: IN_CODE.test(before),
          isCalled: text[offset + name.length] === '(',
        };
        return subject.some((_, it) => rules.isSeenByTemplate(rename, it, place));
      }
      const dialect = dialectOf(path);
      if (!isUsable || dialect) return isUsable && supportOf(home.language).languages.includes(languageOf(dialect!));
      if (!subject.isMember && !rules.beforeTopLevel.test(before)) return false;
      // A config, or any text beside a compiled language, uses a common word for its own ends.
      if (isPlainWord(name) && (!isDynamic || CONFIG.test(path)) && !QUALIFIER.test(before)) return false;
      return !subject.isMember || !subject.hasNamesakes || namesOwner();
    };
    const offsets = [...text.matchAll(word)].map(({ index }) => index);
    const certain = offsets.filter(isFullName);
    for (const offset of certain) draft.replace(path, offset, offset + name.length, subject.newName);
    const found = offsets.find((it) => !certain.includes(it) && couldMean(it));
    const what = TEMPLATE.test(path) ? 'a template' : 'a file that is not parsed';
    if (found !== undefined)
      draft.doubt(path, found, TEMPLATE.test(path) ? 'lookup' : 'text', `${what} holds the name`);
  }
}
