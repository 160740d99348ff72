// Seeded symbols to ask about, and seeded edits such as people make, in a TypeScript or JavaScript repository.
import fs from 'node:fs';
import path from 'node:path';
import { ReforgeError } from '@reforge/host/internal';
import {
  type Definition,
  DefinitionFlag,
  dialectOf,
  type FileFacts,
  parseText,
  TOP_LEVEL,
} from '@reforge/parser/internal';
import { Dice } from '../dice.ts';

const EDIT_KINDS = ['changed body', 'added function', 'added import', 'changed signature'] as const;
type EditKind = (typeof EDIT_KINDS)[number];

/** The arguments of a query. */
export interface Subject {
  path: string;
  symbol: string;
}

interface Edit {
  kind: EditKind;
  path: string;
  /** The file's whole new text. */
  text: string;
  /** A symbol that did not exist before. */
  added?: Subject;
}

const EDITED_DIALECTS = new Set(['typescript', 'tsx', 'javascript']);
const QUERIED_KINDS = new Set(['function', 'method', 'class', 'interface', 'enum', 'type']);
/** From the name to the start of the parameters. */
const BEFORE_PARAMETERS = /^[\w$]+(?:<[^()]*>)?\(/;

export class Workload {
  readonly #root: string;
  readonly #seed: string;
  readonly #symbols: Subject[] = [];
  /** Those declared with `export function`: edits start from one of them. */
  readonly #functions: Subject[] = [];

  private constructor(root: string, seed: string) {
    this.#root = root;
    this.#seed = seed;
  }

  static async read(root: string, files: readonly string[], seed: string): Promise<Workload> {
    const workload = new Workload(root, seed);
    for (const file of files.filter((it) => EDITED_DIALECTS.has(dialectOf(it) ?? ''))) await workload.#add(file);
    if (new Set(workload.#functions.map((it) => it.path)).size >= 2) return workload;
    throw new ReforgeError('NO_WORKLOAD', 'fewer than two files export a function', 'name a TypeScript checkout');
  }

  subject(number: number): Subject {
    return this.#draw(this.#symbols, `subject ${number}`);
  }

  /** Plans an edit of the files as they are now. The kinds take turns, and no two numbers give the same text. */
  async edit(number: number): Promise<Edit> {
    const kind = EDIT_KINDS[number % EDIT_KINDS.length]!;
    const { path: file, symbol } = this.#draw(this.#functions, `edit ${number}`);
    const { text, facts } = await this.#parse(file);
    const { nameStart, signatureEnd } = facts.definitions.find((it) => it.name === symbol && it.parent === TOP_LEVEL)!;
    const insert = (at: number, code: string) => text.slice(0, at) + code + text.slice(at);
    const logging = (value: string) => insert(signatureEnd + 1, `\n  console.debug(${value});`);
    const name = `edited${number}`;
    const edit = { kind, path: file };
    switch (kind) {
      case 'changed body':
        return { ...edit, text: logging(`'${name}', Date.now()`) };
      case 'added function': {
        const added = `\nexport function ${name}() {\n  return ${symbol}();\n}\n`;
        return { ...edit, text: text + added, added: { path: file, symbol: name } };
      }
      case 'added import':
        return { ...edit, text: this.#importLine(file, name) + logging(name) };
      case 'changed signature': {
        const parameters = nameStart + BEFORE_PARAMETERS.exec(text.slice(nameStart))![0].length;
        return {
          ...edit,
          text: insert(parameters, dialectOf(file) === 'javascript' ? `${name}, ` : `${name}: string, `),
        };
      }
    }
  }

  async #add(file: string): Promise<void> {
    const { text, facts } = await this.#parse(file);
    // An import could not go above a `#!` line.
    if (facts.gaps.length > 0 || text.startsWith('#!')) return;
    for (const definition of facts.definitions.filter((it) => isQueried(it, facts))) {
      const subject = { path: file, symbol: definition.name };
      this.#symbols.push(subject);
      if (isEditable(definition, text)) this.#functions.push(subject);
    }
  }

  async #parse(file: string): Promise<{ text: string; facts: FileFacts }> {
    const text = fs.readFileSync(path.join(this.#root, file), 'utf8');
    return { text, facts: await parseText({ dialect: dialectOf(file)!, text }) };
  }

  /** Imports a function from the same folder or below, where there is one. */
  #importLine(file: string, alias: string): string {
    const folder = path.posix.dirname(file);
    const others = this.#functions.filter((it) => it.path !== file);
    const near = others.filter((it) => it.path.startsWith(`${folder}/`));
    const source = this.#draw(near.length > 0 ? near : others, alias);
    const specifier = path.posix.relative(folder, source.path).replace(/\.([cm]?)tsx?$/, '.$1js');
    return `import { ${source.symbol} as ${alias} } from ${JSON.stringify(specifier.replace(/^(?!\.\.\/)/, './'))};\n`;
  }

  #draw(subjects: readonly Subject[], label: string): Subject {
    return new Dice(`${this.#seed} ${label}`).pick(subjects)!;
  }
}

/** Edits move lines, so a symbol must be told by its name alone. */
function isQueried({ name, kind, flags, visibility }: Definition, { definitions }: FileFacts): boolean {
  const isVisible = visibility === 'public' && !(flags & DefinitionFlag.Local) && /^[\w$]+$/.test(name);
  return isVisible && QUERIED_KINDS.has(kind) && definitions.filter((it) => it.name === name).length === 1;
}

function isEditable({ parent, start, nameStart, signatureEnd }: Definition, text: string): boolean {
  const isExported = parent === TOP_LEVEL && /^export (async )?function $/.test(text.slice(start, nameStart));
  return isExported && text[signatureEnd] === '{' && BEFORE_PARAMETERS.test(text.slice(nameStart, signatureEnd));
}
