// What a checkout offers to plant in: its source files, its live classes and the names of its live symbols.
import fs from 'node:fs';
import path from 'node:path';
import type { ScanResult } from '@reforge/analysis/internal';
import {
  type Definition,
  DefinitionFlag,
  dialectOf,
  type FileFacts,
  FileFlag,
  type Language,
  languageOf,
  parseText,
  TOP_LEVEL,
} from '@reforge/parser/internal';

export interface Source {
  file: string;
  language: Language;
  text: string;
  facts: FileFacts;
  words: ReadonlySet<string>;
}

export interface Declared {
  source: Source;
  definition: Definition;
}

/** Tests, and the folders in which nothing is reported. */
const NOT_PRODUCT_CODE =
  /test|spec\b|fixture|example|sample|demo|playground|snippet|migrat|vendor|third.?party|generated|docs?_src|[._](?:gen|pb|min)\./i;
/** Longer files are bundles. */
const MAX_SOURCE_LENGTH = 200_000;
const KIN: Language[][] = [
  ['typescript', 'javascript'],
  ['java', 'kotlin'],
];
const JVM_PACKAGE_FOLDERS = /(?<=\/(?:java|kotlin)\/).*\//;
const TAKES_PLANTS = /(?<!\.d|-info)\.(?:[cm]?[jt]sx?|py|go|java|kt|rs)$/;
/** A runtime calls methods of these names unasked, so a plant would not be dead. */
const PROTOCOL_METHOD =
  /^(?:__|#|constructor$|to(?:String|JSON)$|valueOf$|then$|equals$|hashCode$|main$|init$|default$)/;

export class Survey {
  readonly sources: readonly Source[];
  readonly #dead: ReadonlySet<string>;
  readonly #occurrences = new Map<string, number>();
  readonly #types: (Declared & { header: ReadonlySet<string> })[];

  /** `before` is a scan from before the planting. What it reports is not live. */
  static async of(root: string, files: readonly string[], before: ScanResult): Promise<Survey> {
    const sources: Source[] = [];
    for (const file of files) {
      const dialect = dialectOf(file);
      if (!dialect) continue;
      const text = fs.readFileSync(path.join(root, file), 'utf8');
      if (text.length > MAX_SOURCE_LENGTH) continue;
      const facts = await parseText({ dialect, text });
      sources.push({ file, language: languageOf(dialect), text, facts, words: new Set(wordsIn(text)) });
    }
    return new Survey(sources, before);
  }

  private constructor(sources: readonly Source[], before: ScanResult) {
    this.sources = sources;
    this.#dead = new Set(before.dead_code?.map(({ file, symbol }) => `${file} ${symbol}`));
    for (const word of sources.flatMap(({ text }) => wordsIn(text)))
      this.#occurrences.set(word, (this.#occurrences.get(word) ?? 0) + 1);
    this.#types = declaredIn(sources.filter(({ facts }) => !(facts.flags & FileFlag.Generated)))
      .filter(({ definition }) => ['class', 'interface', 'impl'].includes(definition.kind))
      .map((type) => ({ ...type, header: new Set(wordsIn(headerOf(type))) }));
  }

  hosts(language: Language): Source[] {
    return this.sources.filter(
      ({ file, facts, language: own }) =>
        own === language &&
        TAKES_PLANTS.test(file) &&
        !NOT_PRODUCT_CODE.test(file.replace(JVM_PACKAGE_FOLDERS, '')) &&
        facts.gaps.length === 0 &&
        !(facts.flags & (FileFlag.Generated | FileFlag.Ignored)),
    );
  }

  liveClasses(language: Language): Declared[] {
    return this.#live(language).filter(({ definition: it }) => it.kind === 'class' && it.parent === TOP_LEVEL);
  }

  liveNames(language: Language, kind: 'function' | 'method'): string[] {
    const live = this.#live(language).filter(
      ({ definition: it }) => it.kind === kind && !(it.flags & (DefinitionFlag.Override | DefinitionFlag.Implicit)),
    );
    return live.map(({ definition }) => definition.name).filter((it) => /^\w+$/.test(it) && !PROTOCOL_METHOD.test(it));
  }

  hasWord(word: string): boolean {
    return this.#occurrences.has(word);
  }

  /** The files in which a new top-level name of `host` could clash with a name, or capture one. */
  sharingScopeWith(host: Source): Source[] {
    const { dir, name } = path.parse(host.file);
    const stem = ['index', '__init__', 'mod'].includes(name) ? path.basename(dir) : name;
    const sharesFolder = ['go', 'java', 'kotlin', 'rust'].includes(host.language);
    const takesAll = ({ facts }: Source) =>
      facts.imports.some((it) => it.name === '*' && wordsIn(it.specifier).includes(stem));
    return this.sources.filter(
      (it) => it === host || (sharesFolder && path.dirname(it.file) === (dir || '.')) || takesAll(it),
    );
  }

  /** The files of the types above and below a class, where a new method could override one or be overridden. */
  relatedTo(type: Declared): Source[] {
    const above = new Set(wordsIn(headerOf(type)));
    const below = new Set([type.definition.name]);
    const types = this.#types.filter(({ source }) => areKin(source.language, type.source.language));
    for (const name of above)
      for (const it of types) if (it.definition.name === name) for (const word of it.header) above.add(word);
    for (const name of below) for (const it of types) if (it.header.has(name)) below.add(it.definition.name);
    const related = types.filter(({ definition: { name } }) => above.has(name) || below.has(name));
    const methodHomes = type.source.language === 'go' ? this.sharingScopeWith(type.source) : [];
    return [type.source, ...related.map(({ source }) => source), ...methodHomes];
  }

  #live(language: Language): Declared[] {
    return declaredIn(this.hosts(language)).filter(
      ({ source, definition: { name, flags } }) =>
        !(flags & DefinitionFlag.Local) &&
        this.#occurrences.get(name)! > 1 &&
        !this.#dead.has(`${source.file} ${name}`),
    );
  }
}

/** From the name to the body. */
export function headerOf({ source, definition }: Declared): string {
  return source.text.slice(definition.nameStart, definition.signatureEnd);
}

function areKin(one: Language, other: Language): boolean {
  return one === other || KIN.some((family) => family.includes(one) && family.includes(other));
}

function declaredIn(sources: readonly Source[]): Declared[] {
  return sources.flatMap((source) => source.facts.definitions.map((definition) => ({ source, definition })));
}

function wordsIn(text: string): string[] {
  return text.match(/\w+/g) ?? [];
}
