// How each language writes a plant.
import { FileFlag, type Language } from '@reforge/parser/internal';
import { type Declared, headerOf, type Source } from './survey.ts';

/** `shared` is the widest visibility that is not a library's public API. */
export type Exposure = 'private' | 'shared' | 'public';

export interface Planted {
  name: string;
  exposure: Exposure;
  /** The plant that it calls. */
  callee?: string | undefined;
}

export interface Insertion {
  offset: number;
  text: string;
}

export interface Writer {
  /** Code at the top level of `host`. Java has no functions there, and plants static methods. */
  function?(it: Planted, host: Source): string;
  variable?(it: Planted, host: Source): string;
  class(it: Planted, host: Source): string;
  /** Undefined if the class cannot take one. */
  method(it: Planted, type: Declared, isStatic: boolean): Insertion | undefined;
  spell(words: readonly string[], form: 'function' | 'variable' | 'class', exposure: Exposure): string;
  /** Where a name's spelling decides its visibility. */
  exposureOf?(name: string): Exposure;
  /** The exposures that are not public API in a library's file. */
  hidden(host: Source): Exposure[];
  /** What a new file beside `host` starts with. */
  preamble?(host: Source): string;
}

const capitalised = (word: string) => word[0]!.toUpperCase() + word.slice(1);
const pascal = (words: readonly string[]) => words.map(capitalised).join('');
const camel = (words: readonly string[]) => words[0] + pascal(words.slice(1));
const result = ({ callee }: Planted) => (callee ? `${callee}(value - 1)` : 'value + 1');
const spellWith =
  (functionCase: (words: readonly string[]) => string): Writer['spell'] =>
  (words, form) =>
    form === 'class' ? pascal(words) : form === 'variable' ? words.join('_').toUpperCase() : functionCase(words);
const spellCamel = spellWith(camel);
const spellSnake = spellWith((words) => words.join('_'));

function insideBraces({ source, definition }: Declared, text: string): Insertion | undefined {
  return source.text[definition.end - 1] === '}' ? { offset: definition.end - 1, text: `\n  ${text}\n` } : undefined;
}

function afterPlainStruct(type: Declared, text: string): Insertion | undefined {
  const isGeneric = /^\w+\s*[<[]/.test(headerOf(type));
  return isGeneric ? undefined : { offset: type.source.text.length, text: `\n${text}\n` };
}

function scriptWriter(type: string): Writer {
  const declare = ({ name, exposure }: Planted, host: Source, code: string) => {
    if (exposure === 'private' || host.facts.flags & FileFlag.Global) return code;
    const isCommonJs = !type && !/^(?:import|export)\b/m.test(host.text);
    return isCommonJs ? `${code}\nmodule.exports.${name} = ${name};` : `export ${code}`;
  };
  const body = (it: Planted) => `(value${type})${type} {\n  return ${result(it)};\n}`;
  return {
    function: (it, host) => declare(it, host, `function ${it.name}${body(it)}`),
    variable: (it, host) => declare(it, host, `const ${it.name} = [1, 2, 3];`),
    class: (it, host) => declare(it, host, `class ${it.name} {\n  size = 1;\n}`),
    method: (it, holder) => {
      const modifier = it.exposure !== 'private' ? '' : type ? 'private ' : '#';
      return insideBraces(holder, `${modifier}${it.name}${body(it)}`);
    },
    spell: spellCamel,
    hidden: () => ['private'],
  };
}

const python: Writer = {
  function: (it) => `\ndef ${it.name}(value):\n    return ${result(it)}`,
  variable: ({ name }) => `${name} = [1, 2, 3]`,
  class: ({ name }) => `\nclass ${name}:\n    size = 1`,
  method(it, { source, definition }) {
    const indent = /:\s*?\n([ \t]+)[^\s#]/.exec(source.text.slice(definition.nameStart, definition.end))?.[1];
    const text = `\n\n${indent}def ${it.name}(self, value):\n${indent}${indent}return ${result(it)}\n`;
    return indent ? { offset: definition.end, text } : undefined;
  },
  spell: (words, form, exposure) => (exposure === 'private' ? '_' : '') + spellSnake(words, form, exposure),
  exposureOf: (name) => (name.startsWith('_') ? 'private' : 'public'),
  hidden: () => ['private'],
};

const go: Writer = {
  function: (it) => `func ${it.name}(value int) int {\n\treturn ${result(it)}\n}`,
  variable: ({ name }) => `var ${name} = []int{1, 2, 3}`,
  class: ({ name }) => `type ${name} struct {\n\tsize int\n}`,
  method: (it, type) =>
    afterPlainStruct(type, `func (r *${type.definition.name}) ${it.name}(value int) int {\n\treturn ${result(it)}\n}`),
  spell: (words, _, exposure) => (exposure === 'private' ? camel(words) : pascal(words)),
  exposureOf: (name) => (/^[A-Z]/.test(name) ? 'public' : 'private'),
  hidden: ({ file, facts }) =>
    facts.packageName === 'main' || /(?:^|\/)internal\//.test(file) ? ['private', 'public'] : ['private'],
  preamble: ({ facts }) => `package ${facts.packageName}\n`,
};

const JAVA_MODIFIERS = { private: 'private ', shared: '', public: 'public ' };
const java: Writer = {
  class: ({ name }) => `class ${name} {\n  int size = 1;\n}`,
  method: (it, type, isStatic) =>
    insideBraces(
      type,
      `${JAVA_MODIFIERS[it.exposure]}${isStatic ? 'static ' : ''}int ${it.name}(int value) {\n    return ${result(it)};\n  }`,
    ),
  spell: spellCamel,
  hidden: () => ['private', 'shared'],
  preamble: ({ facts }) => (facts.packageName ? `package ${facts.packageName};\n` : ''),
};

const KOTLIN_MODIFIERS = { private: 'private ', shared: 'internal ', public: '' };
const kotlinFunction = (it: Planted) =>
  `${KOTLIN_MODIFIERS[it.exposure]}fun ${it.name}(value: Int): Int = ${result(it)}`;
const kotlin: Writer = {
  function: kotlinFunction,
  variable: ({ name, exposure }) => `${KOTLIN_MODIFIERS[exposure]}val ${name} = listOf(1, 2, 3)`,
  class: ({ name, exposure }) => `${KOTLIN_MODIFIERS[exposure]}class ${name}(val size: Int)`,
  method: (it, type) => insideBraces(type, kotlinFunction(it)),
  spell: spellCamel,
  hidden: () => ['private', 'shared'],
  preamble: ({ facts }) => (facts.packageName ? `package ${facts.packageName}\n` : ''),
};

const RUST_MODIFIERS = { private: '', shared: 'pub(crate) ', public: 'pub ' };
const rustFunction = (it: Planted, receiver: string) =>
  `${RUST_MODIFIERS[it.exposure]}fn ${it.name}(${receiver}value: i32) -> i32 {\n    ${result(it)}\n}`;
const rust: Writer = {
  function: (it) => rustFunction(it, ''),
  variable: ({ name, exposure }) => `${RUST_MODIFIERS[exposure]}const ${name}: [i32; 3] = [1, 2, 3];`,
  class: ({ name, exposure }) => `${RUST_MODIFIERS[exposure]}struct ${name} {\n    size: i32,\n}`,
  method: (it, type) => afterPlainStruct(type, `impl ${type.definition.name} {\n${rustFunction(it, '&self, ')}\n}`),
  spell: spellSnake,
  hidden: () => ['private', 'shared'],
};

export const WRITERS: Record<Language, Writer> = {
  typescript: scriptWriter(': number'),
  javascript: scriptWriter(''),
  python,
  go,
  java,
  kotlin,
  rust,
};
