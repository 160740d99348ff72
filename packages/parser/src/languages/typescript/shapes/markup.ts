// The props that a Vue, Svelte or Astro file declares, and the tags of its markup.
import type { Attribute, Component, Shape, Shapes, Tag } from '../../../shapes/shapes.ts';
import { blank } from '../../../syntax/masks.ts';
import { NONE, type Node, ROOT, type SyntaxTree } from '../../../syntax/tree.ts';
import { type ComponentKind, camelCase, expressionsIn, NATIVE_TAGS, withoutScripts } from '../components.ts';
import { findShapes } from './index.ts';
import {
  argumentsOf,
  calleeName,
  closed,
  entryName,
  entryOf,
  joined,
  keyName,
  OPEN,
  shapeOfPattern,
  shapeOfType,
} from './keys.ts';

const TAG = /<([A-Za-z][\w.-]*)((?:"[^"]*"|'[^']*'|[^'"<>])*)>/g;
const ATTRIBUTE = /([^\s"'=/{}]+)(?:\s*=\s*(?:"[^"]*"|'[^']*'|\{\s*\}|[^\s"']+))?|\{\s*\}/g;

export function findComponentShapes(kind: ComponentKind, tree: SyntaxTree, text: string): Shapes {
  const shapes = findShapes(tree);
  const main = { vue: vueProps, svelte: svelteProps, astro: astroProps }[kind](tree, text);
  return { ...shapes, main, tags: [...shapes.tags, ...tagsIn(kind, text)] };
}

function callsOf(tree: SyntaxTree, name: string): Node[] {
  const calls: Node[] = [];
  tree.scan(ROOT, (node) => {
    if (tree.text(calleeName(tree, node)) === name) calls.push(node);
    return true;
  });
  return calls;
}

function vueProps(tree: SyntaxTree): Component {
  const [call = NONE] = callsOf(tree, 'defineProps');
  const [type] = argumentsOf(tree, call, 'type_arguments');
  const exported = tree.field(
    tree.children(ROOT, 'export_statement').find((it) => tree.has(it, 'default')) ?? NONE,
    'value',
  );
  const options = argumentsOf(tree, exported)[0] ?? exported;
  const written = argumentsOf(tree, call)[0] ?? entryOf(tree, options, 'props');
  const inherits = tree.children(options).some((it) => /^(?:mixins|extends)?$/.test(entryName(tree, it) ?? ''));
  const models = callsOf(tree, 'defineModel').map((it) => {
    const [first = NONE, second = first] = argumentsOf(tree, it);
    const name = tree.type(first) === 'string' ? keyName(tree, first)! : 'modelValue';
    return { name, isRequired: isRequired(tree, second) };
  });
  const own = type === undefined ? runtimeProps(tree, written) : shapeOfType(tree, type);
  const [defaults = NONE] = callsOf(tree, 'withDefaults').map((it) => argumentsOf(tree, it)[1] ?? NONE);
  const defaulted = tree
    .children(defaults)
    .map((it) => ({ name: entryName(tree, it) ?? '', isRequired: false, hasDefault: true }));
  // Vue 2 lets `v-model` fill any prop.
  const model = keyName(tree, entryOf(tree, entryOf(tree, options, 'model'), 'prop'));
  const modelled = model === undefined ? [] : [{ name: model, isRequired: false, hasDefault: true }];
  const pattern = shapeOfPattern(tree, tree.field(tree.parent(call), 'name'));
  return {
    declared: joined([
      { ...own, keys: own.keys.map((it) => ({ ...it, name: camelCase(it.name) })) },
      closed(models),
      ...(inherits ? [OPEN] : []),
    ]),
    taken: closed([...defaulted, ...modelled, ...(pattern?.keys ?? [])]),
    passesOn: true,
  };
}

function runtimeProps(tree: SyntaxTree, written: Node): Shape {
  if (written !== NONE && !/^(?:array|object)$/.test(tree.type(written))) return OPEN;
  return joined(
    tree.children(written).map((entry) => {
      const name = tree.type(written) === 'array' && tree.type(entry) !== 'string' ? undefined : entryName(tree, entry);
      return name === undefined ? OPEN : closed([{ name, isRequired: isRequired(tree, tree.field(entry, 'value')) }]);
    }),
  );
}

function isRequired(tree: SyntaxTree, options: Node): boolean {
  return tree.text(entryOf(tree, options, 'required')) === 'true' && entryOf(tree, options, 'default') === NONE;
}

function svelteProps(tree: SyntaxTree, text: string): Component {
  const [call] = callsOf(tree, '$props');
  if (call !== undefined) {
    const [name, type] = [tree.field(tree.parent(call), 'name'), tree.field(tree.parent(call), 'type')];
    return { declared: type === NONE ? undefined : shapeOfType(tree, type), taken: shapeOfPattern(tree, name) };
  }
  const keys = tree.children(ROOT, 'export_statement').flatMap((statement) => {
    const declaration = tree.field(statement, 'declaration');
    if (!/^(?:let|var)\b/.test(tree.text(declaration))) return [];
    return tree.children(declaration).map((it) => ({
      name: tree.text(tree.field(it, 'name')),
      isRequired: tree.field(it, 'value') === NONE && !/\b(?:undefined|any|unknown)\b/.test(tree.text(it)),
    }));
  });
  const isOpen = /\$\$(?:props|restProps|Props)\b|\bexport\s*\{|\bexport (?:let|var) [{[]/.test(text);
  const shape = { keys, parts: [], isOpen };
  return /\blang=["']ts/.test(text) ? { declared: shape, taken: undefined } : { declared: undefined, taken: shape };
}

function astroProps(tree: SyntaxTree): Component {
  const statements = tree.children(ROOT).map((it) => tree.unwrap(it, /^export_statement$/));
  const type = statements.find((it) => tree.text(tree.field(it, 'name')) === 'Props');
  const variable = statements
    .flatMap((it) => tree.children(it))
    .find((it) => tree.text(tree.field(it, 'value')) === 'Astro.props');
  const isAlias = tree.type(type ?? NONE) === 'type_alias_declaration';
  return {
    declared: type === undefined ? undefined : shapeOfType(tree, isAlias ? tree.field(type, 'value') : type),
    taken: shapeOfPattern(tree, tree.field(variable ?? NONE, 'name')),
  };
}

function tagsIn(kind: ComponentKind, text: string): Tag[] {
  const markup = withoutScripts(kind, text);
  // Code between braces may hold any character, so only the braces are left.
  let masked = '';
  for (const { start, end } of kind === 'vue' ? [] : expressionsIn(kind, markup))
    masked += markup.slice(masked.length, start) + blank(markup.slice(start, end));
  masked += markup.slice(masked.length);
  const snippets = [...markup.matchAll(/\{#snippet\s+([\w$]+)/g)].map((it) => it[1]!);
  return [...masked.matchAll(TAG)].flatMap(({ 1: name = '', 2: rest = '', index }) => {
    if (kind === 'vue' ? NATIVE_TAGS.has(name) : !/^[A-Z]|\./.test(name)) return [];
    const tag: Tag = { name, at: index + name.lastIndexOf('.') + 2, attributes: [], hasSpread: false };
    for (const { 0: whole, 1: key, index: offset } of rest.matchAll(ATTRIBUTE)) {
      const at = index + 1 + name.length + offset;
      const written = key ?? markup.slice(at + 1, at + whole.length - 1).trim();
      if (/^(?:\.\.\.|v-bind$|v-on$|(?:v-bind|v-model)?:\[)/.test(written)) tag.hasSpread = true;
      else tag.attributes.push({ ...(kind === 'vue' ? vueAttribute(written) : bracedAttribute(written)), at });
    }
    const content = rest.endsWith('/') || kind === 'vue' ? [] : ['children', ...snippets];
    tag.attributes.push(...content.map((it) => ({ name: it, at: index, mayBeOther: true })));
    return tag;
  });
}

function vueAttribute(written: string): Omit<Attribute, 'at'> {
  const bare = written.replace(/(?<=.)\..*/, '');
  // Vue 2 calls it `value`.
  if (bare === 'v-model') return { name: 'modelValue', alias: 'value' };
  const event = /^(?:@|v-on:)(.+)/.exec(bare)?.[1];
  const name = event ? `on-${event}` : bare.replace(/^(?:v-bind|v-model)?[:.]/, '');
  return { name: camelCase(name), mayBeOther: event !== undefined };
}

function bracedAttribute(written: string): Omit<Attribute, 'at'> {
  const name = written.replace(/^bind:/, '');
  return { name, mayBeOther: name !== written || !/^[\w$]+$/.test(name) || name === 'slot' };
}
