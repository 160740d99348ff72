// The code that attributes hold in strings.
import { Want } from '../../facts/expressions.ts';
import { Use } from '../../facts/facts.ts';
import { forEachWord } from '../../facts/words.ts';
import type { Node } from '../../syntax/tree.ts';
import type { RustWalker } from './walker.ts';

/** Keys whose strings are words for people or for the wire. */
const PROSE_KEY =
  /^(?:rename\w*|alias\w*|visible_alias|tag|content|serialize|name|long|short|env|\w*(?:about|help|heading)|value_name|doc|description|message|summary|target|level|default_value)$/;
/** Keys whose strings name a module with a pair of functions. */
const MODULE_MEMBERS = ['serialize', 'deserialize'];

/** How many groups may lie between an attribute's brackets and its string, as in `#[cfg_attr(a, serde(with = ".."))]`. */
const MAX_GROUPS = 5;

/** Whether a string among a macro's tokens stands in an attribute other than `doc` or `cfg`. */
export function isInAttribute({ tree }: RustWalker, literal: Node): boolean {
  let group = tree.parent(literal);
  for (let depth = 0; depth < MAX_GROUPS && /^token_/.test(tree.type(group)); depth++) {
    const isAttribute = tree.type(group + 1) === '[' && tree.source[tree.start(group) - 1] === '#';
    if (isAttribute) return !/^(?:doc|cfg)$/.test(tree.text(group + 2));
    group = tree.parent(group);
  }
  return false;
}

/** Derives take paths and expressions as strings: `#[serde(default = "limits::port")]`. */
export function readCodeInString(w: RustWalker, literal: Node, text: string): void {
  const { tree, build } = w;
  const equals = tree.previous(literal);
  const key = tree.type(equals) === '=' ? tree.text(tree.previous(equals)) : '';
  const isSentence = /\w \w|\{/.test(text) && !/::|\w\(/.test(text);
  if (PROSE_KEY.test(key) || isSentence || /^\/|^$/.test(text)) return;
  const start = tree.start(tree.firstNamed(literal));
  if (!key || !/^(?:::)?[A-Za-z_]\w*(?:::\w+)*$/.test(text)) {
    forEachWord(text, (_, from, to) => w.referLoosely(text.slice(from, to), start + from));
    return;
  }
  const first = text.search(/\w/);
  let path = w.self;
  for (const { 0: segment, index } of text.matchAll(/\w+/g)) {
    if (segment === 'Self') continue;
    const name = build.intern(segment);
    const want = index + segment.length < text.length ? Want.Type : Want.Any;
    path = index === first ? build.name(name, want, w.scope) : build.member(path, name, want);
    w.referAt(path, start + index, Use.Qualifier);
  }
  if (key !== 'with') return;
  for (const member of MODULE_MEMBERS)
    w.referAt(build.member(path, build.intern(member), Want.Callable), start, Use.Call);
}
