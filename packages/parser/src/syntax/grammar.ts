// Loads tree-sitter and its grammars, each on first use, and parses text into a flat tree.
import { Language, Parser } from 'web-tree-sitter';
import { readGrammarAsset } from '../assets.ts';
import { flatten, type Heap } from './flatten.ts';
import type { NodeKinds } from './kinds.ts';
import { SyntaxTree, type Vocabulary } from './tree.ts';

export interface Grammar {
  parser: Parser;
  parse(text: string): SyntaxTree;
}

const grammars = new Map<string, Promise<Grammar>>();
let runtime: Promise<Heap> | undefined;

export function loadGrammar(name: string, kinds: NodeKinds): Promise<Grammar> {
  let grammar = grammars.get(name);
  if (!grammar) {
    grammar = createGrammar(name, kinds);
    grammars.set(name, grammar);
  }
  return grammar;
}

async function createGrammar(name: string, kinds: NodeKinds): Promise<Grammar> {
  runtime ??= startRuntime();
  const heap = await runtime;
  const language = await Language.load(readGrammarAsset(`tree-sitter-${name}.wasm`));
  const parser = new Parser().setLanguage(language);
  const vocabulary = readVocabulary(language, kinds);
  const parse = (text: string) => {
    const tree = parser.parse(text);
    if (!tree) throw new Error(`the ${name} grammar gave no tree`);
    try {
      const address = (tree as unknown as [number])[0];
      return new SyntaxTree(text, flatten(heap, address, vocabulary.typeNames.length - 1), vocabulary);
    } finally {
      tree.delete();
    }
  };
  return { parser, parse };
}

/** Emscripten keeps its current heap views on the options object that it was given. */
async function startRuntime(): Promise<Heap> {
  const options = { wasmBinary: readGrammarAsset('web-tree-sitter.wasm') };
  await Parser.init(options as unknown as Parameters<typeof Parser.init>[0]);
  return options as unknown as Heap;
}

function readVocabulary(language: Language, kinds: NodeKinds): Vocabulary {
  const ids = Array.from({ length: language.nodeTypeCount }, (_, id) => id);
  // Property keys are interned, which makes comparing a type with a literal a pointer test.
  const interned = (name: string) => Object.keys({ [name]: 0 })[0]!;
  const typeNames = [...ids.map((id) => interned(language.nodeTypeForId(id) ?? '')), 'ERROR'];
  const isNamed = Uint8Array.from([...ids.map((id) => Number(language.nodeTypeIsNamed(id))), 1]);
  const among = (types: string[]) => isNamed.map((named, id) => Number(named && types.includes(typeNames[id]!)));
  return {
    typeNames,
    isNamed,
    isComment: Uint8Array.from(typeNames, (type) => Number(/(^|_)comment$/.test(type))),
    fieldNames: language.fields.map((name) => interned(name ?? '')),
    kinds: Object.fromEntries(Object.entries(kinds).map(([kind, types]) => [kind, among(types.split(/\s+/))])),
  };
}
