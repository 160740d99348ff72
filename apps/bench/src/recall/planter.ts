// Chooses what to plant and where, in one language of one checkout.
import path from 'node:path';
import { FileFlag, type Language } from '@reforge/parser/internal';
import type { Dice } from '../dice.ts';
import type { Declared, Source, Survey } from './survey.ts';
import { type Exposure, type Insertion, type Planted, WRITERS, type Writer } from './writers.ts';

export const PLANT_KINDS = ['unique', 'namesake', 'chain', 'recursion', 'method', 'namesake method', 'file'] as const;
export type PlantKind = (typeof PLANT_KINDS)[number];

export interface Plant {
  kind: PlantKind;
  language: Language;
  file: string;
  /** All of them must be reported. */
  symbols: string[];
  insertions: Insertion[];
}

type Draft = Omit<Plant, 'kind' | 'language'>;

const VERBS = 'merge reconcile derive collect restore describe measure expand resolve rotate'.split(' ');
const ADJECTIVES = 'stale pending nested legacy partial remote cached sorted weekly spare'.split(' ');
const NOUNS = 'ledger quota badge ticket margin digest roster voucher beacon tariff'.split(' ');
/** A draft fails when its place cannot take it. A checkout without classes has no place for a method. */
const TRIES_PER_PLANT = 50;

export class Planter {
  readonly #survey: Survey;
  readonly #language: Language;
  readonly #isApplication: boolean;
  readonly #dice: Dice;
  readonly #writer: Writer;
  readonly #hosts: Source[];
  readonly #classes: Declared[];
  readonly #liveNames: Record<'function' | 'method', string[]>;
  readonly #taken = new Set<string>();

  constructor(survey: Survey, language: Language, isApplication: boolean, dice: Dice) {
    this.#survey = survey;
    this.#language = language;
    this.#isApplication = isApplication;
    this.#dice = dice;
    this.#writer = WRITERS[language];
    this.#hosts = survey.hosts(language);
    this.#classes = survey.liveClasses(language);
    this.#liveNames = {
      function: survey.liveNames(language, 'function'),
      method: survey.liveNames(language, 'method'),
    };
  }

  /** Up to `count` plants. */
  plant(kind: PlantKind, count: number): Plant[] {
    const plants: Plant[] = [];
    for (let tries = 0; plants.length < count && tries < count * TRIES_PER_PLANT; tries++) {
      const draft = this.#draft(kind, this.#dice.pick(this.#hosts)!);
      if (draft) plants.push({ kind, language: this.#language, ...draft });
    }
    return plants;
  }

  #draft(kind: PlantKind, host: Source): Draft | undefined {
    if (kind === 'file') return this.#file(host);
    if (kind === 'unique') {
      const form = this.#dice.pick(['function', 'class', 'variable'] as const)!;
      const write = this.#writer[form];
      const planted = this.#fresh(host, form);
      if (write) return atEnd(host, [planted], (it) => write(it, host));
    }
    const write = this.#writer.function;
    const isMethod = kind === 'method' || kind === 'namesake method';
    if (isMethod || !write) return this.#methods(kind, !isMethod);
    const namesake = () => this.#namesake(host, 'function', this.#survey.sharingScopeWith(host));
    return atEnd(host, this.#group(kind, host, namesake), (it) => write(it, host));
  }

  #methods(kind: PlantKind, isStatic: boolean): Draft | undefined {
    const type = this.#dice.pick(this.#classes);
    if (!type) return undefined;
    const group = this.#group(kind, type.source, () =>
      this.#namesake(type.source, 'method', this.#survey.relatedTo(type)),
    );
    const insertions = group.flatMap((it) => this.#writer.method(it, type, isStatic) ?? []);
    const symbols = group.map(({ name }) => name);
    return insertions.length > 0 ? { file: type.source.file, symbols, insertions } : undefined;
  }

  #group(kind: PlantKind, host: Source, namesake: () => Planted[]): Planted[] {
    if (kind === 'namesake' || kind === 'namesake method') return namesake();
    const size = kind === 'chain' ? 3 : kind === 'recursion' ? 2 : 1;
    const group = Array.from({ length: size }, () => this.#fresh(host, 'function'));
    const next = (at: number) => group[kind === 'recursion' ? (at + 1) % size : at + 1];
    return group.map((it, at) => ({ ...it, callee: next(at)?.name }));
  }

  /** A new file beside `host` that nothing imports or declares: a class, and a function that calls another. */
  #file(host: Source): Draft | undefined {
    const writer = this.#writer;
    const type = this.#fresh(host, 'class');
    const helper = this.#fresh(host, 'function');
    const functions = writer.function ? [helper, { ...this.#fresh(host, 'function'), callee: helper.name }] : [];
    const code = [
      writer.preamble?.(host),
      writer.class(type, host),
      ...functions.map((it) => writer.function!(it, host)),
    ];
    const { dir, ext } = path.posix.parse(host.file);
    const stem = this.#language === 'java' || this.#language === 'kotlin' ? type.name : helper.name;
    return {
      file: path.posix.join(dir, stem + ext),
      symbols: [type, ...functions].map(({ name }) => name),
      insertions: [{ offset: 0, text: `${code.filter(Boolean).join('\n\n')}\n` }],
    };
  }

  #fresh(host: Source, form: 'function' | 'class' | 'variable'): Planted {
    const exposure = this.#dice.pick(this.#exposures(host))!;
    for (const words: string[] = []; ; ) {
      words.push(...[VERBS, ADJECTIVES, NOUNS].map((it) => this.#dice.pick(it)!));
      const name = this.#writer.spell(words, form, exposure);
      if (this.#survey.hasWord(name) || this.#taken.has(words.join())) continue;
      this.#taken.add(words.join());
      return { name, exposure };
    }
  }

  /** A live symbol's name, if the one drawn means nothing yet in any of `scope`. */
  #namesake(host: Source, kind: 'function' | 'method', scope: readonly Source[]): Planted[] {
    const name = this.#dice.pick(this.#liveNames[kind]);
    const isGlobal = kind === 'function' && host.facts.flags & FileFlag.Global;
    if (!name || isGlobal || this.#taken.has(name) || scope.some(({ words }) => words.has(name))) return [];
    const exposure = this.#writer.exposureOf?.(name) ?? this.#dice.pick(this.#exposures(host))!;
    if (!this.#exposures(host).includes(exposure)) return [];
    this.#taken.add(name);
    return [{ name, exposure }];
  }

  #exposures(host: Source): Exposure[] {
    if (!this.#isApplication) return this.#writer.hidden(host);
    return [...new Set<Exposure>([...this.#writer.hidden(host), 'public'])];
  }
}

function atEnd(host: Source, group: readonly Planted[], write: (it: Planted) => string): Draft | undefined {
  const insertions = group.map((it) => ({ offset: host.text.length, text: `\n${write(it)}\n` }));
  return group.length > 0 ? { file: host.file, symbols: group.map(({ name }) => name), insertions } : undefined;
}
