// Attributes: the names by which rules know them, and the code that their arguments use.
import type { Handlers } from '../../extract/walker.ts';
import { Want } from '../../facts/expressions.ts';
import { Use } from '../../facts/facts.ts';
import { NONE, type Node } from '../../syntax/tree.ts';
import { readAttributeTokens, readString, splitTokens } from './tokens.ts';
import type { RustWalker } from './walker.ts';

/** The compiler's own attributes, whose arguments name no code. */
const BUILT_IN = new Set(
  `cfg allow expect warn deny forbid doc inline cold must_use deprecated repr path test ignore should_panic link link_name
   export_name feature non_exhaustive track_caller macro_use macro_export target_feature proc_macro_derive`.split(
    /\s+/,
  ),
);

export const attributeHandlers: Handlers<RustWalker> = {
  attribute_item: (w, node) => void readAttributes(w, [node]),
  inner_attribute_item: (w, node) => void readAttributes(w, [node]),
};

/**
 * Returns their names. Each derive counts as one, and `cfg_attr` and `unsafe` are looked through. Two keep an argument:
 * `cfg(test)` for code that only tests compile, and `allow(dead_code)` for any lint level that accepts unused code.
 */
export function readAttributes(w: RustWalker, items: readonly Node[]): string[] {
  const { tree } = w;
  const names: string[] = [];
  for (const item of items) {
    const attribute = tree.child(item, 'attribute');
    const path = tree.firstNamed(attribute);
    const segments: Node[] = [];
    tree.scan(path, (node) => {
      if (tree.after(node) === node + 1 && tree.isNamed(node)) segments.push(node);
      return true;
    });
    readMeta(w, segments, tree.field(attribute, 'arguments'), names);
    w.visit(tree.field(attribute, 'value'));
  }
  return names;
}

/** Every value of `#[path = ".."]`, under any condition. */
export function pathsIn({ tree }: RustWalker, items: readonly Node[]): string[] {
  return items.flatMap((item) =>
    [...tree.text(item).matchAll(/\bpath\s*=\s*r?#*"([^"]+)"/g)].map((found) => found[1]!),
  );
}

function readMeta(w: RustWalker, segments: Node[], args: Node, names: string[]): void {
  if (segments.length === 0 || !w.descend(segments[0]!)) return;
  const name = segments.map((segment) => w.tree.text(segment)).join('::');
  if (name === 'derive' || name === 'cfg_attr' || name === 'unsafe') {
    for (const part of splitTokens(w, args).slice(name === 'cfg_attr' ? 1 : 0)) readNested(w, part, names);
  } else if (BUILT_IN.has(name)) {
    names.push(withKeptArgument(name, w.tree.text(args)));
    for (const call of w.tree.children(args, 'token_tree')) readString(w, w.tree.firstNamed(call));
  } else {
    names.push(name);
    referToMacro(w, segments);
    if (args !== NONE) readAttributeTokens(w, args);
  }
  w.ascend();
}

function readNested(w: RustWalker, tokens: Node[], names: string[]): void {
  const { tree } = w;
  const end = tokens.findIndex((token) => tree.type(token) === 'token_tree' || tree.type(token) === '=');
  const path = (end < 0 ? tokens : tokens.slice(0, end)).filter((token) => tree.type(token) !== '::');
  readMeta(w, path, tree.type(tokens[end] ?? NONE) === 'token_tree' ? tokens[end]! : NONE, names);
}

function withKeptArgument(name: string, args: string): string {
  if (name === 'cfg') return /^\(\s*(?:all\s*\((?:[^()]*,)?\s*)?test\s*[,)]/.test(args) ? 'cfg(test)' : name;
  const acceptsUnused =
    (name === 'allow' || name === 'expect') && /[(,]\s*(?:dead_code|unused|warnings)\s*[,)]/.test(args);
  return acceptsUnused ? 'allow(dead_code)' : name;
}

function referToMacro(w: RustWalker, segments: Node[]): void {
  const wantAt = (index: number) => (index === segments.length - 1 ? Want.Macro : Want.Type);
  let path = w.head(segments[0]!, wantAt(0), Use.Decorator);
  for (let index = 1; index < segments.length; index++)
    path = w.refer(w.build.member(path, w.name(segments[index]!), wantAt(index)), segments[index]!, Use.Decorator);
}
