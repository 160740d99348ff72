// The edits that may break a build: each changes a declaration or a file, and leaves users behind.
import path from 'node:path';
import { TOP_LEVEL } from '@reforge/parser/internal';
import type { Dice } from '../dice.ts';
import { addParameter, dropParameter } from './parameters.ts';
import type { Sort, Subject, Survey } from './subjects.ts';
import type { Files } from './truth.ts';

export interface Draft {
  subject: string;
  files: Files;
}

export interface Recipe {
  kind: string;
  /** Every edit of this kind, in the dice's order. */
  drafts(survey: Survey, dice: Dice): Iterable<Draft>;
}

/** Undefined where the edit does not apply to the subject. */
type Editor = (subject: Subject, survey: Survey, dice: Dice) => Files | undefined;

const EVERY_SORT: Sort[] = ['function', 'method', 'type', 'field', 'variable'];
const CALLABLE: Sort[] = ['function', 'method'];
const COMPOUND_NAME = /[a-z][A-Z]|[A-Za-z]_[A-Za-z]/;

export const RECIPES: readonly Recipe[] = [
  ...EVERY_SORT.map((sort) => ofSymbols(`rename ${sort}`, [sort], renameDeclaration)),
  ofSymbols('rename in all files but one', CALLABLE, renameAlmostEverywhere),
  ofSymbols('rename in all files but one', ['type', 'field', 'variable'], renameAlmostEverywhere),
  ...EVERY_SORT.map((sort) => ofSymbols(`delete ${sort}`, [sort], deleteDeclaration)),
  ofFiles('delete file', (file) => ({ [file]: null })),
  ofFiles('move file', (file, { syntax, texts }) => {
    const [to, text] = syntax.moved(file, texts.get(file)!);
    return { [file]: null, [to]: text };
  }),
  ofSymbols('move symbol', ['function', 'variable'], moveDeclaration),
  ofSymbols('move symbol', ['type'], moveDeclaration),
  ...CALLABLE.map((sort) => ofSymbols(`add parameter to ${sort}`, [sort], addParameter)),
  ...CALLABLE.map((sort) => ofSymbols(`drop parameter of ${sort}`, [sort], dropParameter)),
];

function ofSymbols(kind: string, sorts: readonly Sort[], edit: Editor): Recipe {
  return {
    kind,
    *drafts(survey, dice) {
      for (const subject of dice.shuffle(survey.subjects.filter(({ sort }) => sorts.includes(sort)))) {
        const files = edit(subject, survey, dice);
        if (files) yield { subject: `${subject.file}:${subject.line} ${subject.name}`, files };
      }
    },
  };
}

function ofFiles(kind: string, edit: (file: string, survey: Survey) => Files): Recipe {
  return {
    kind,
    *drafts(survey, dice) {
      for (const file of dice.shuffle(survey.editable)) yield { subject: file, files: edit(file, survey) };
    },
  };
}

/** A type is renamed throughout its own file, which holds its constructors and receivers. */
function renameDeclaration(subject: Subject, survey: Survey): Files | undefined {
  const { file, name, nameStart, kind, sort } = subject;
  if (kind === 'constructor') return undefined;
  if (sort === 'type') return renameIn([file], subject, survey);
  const text = survey.texts.get(file)!;
  return { [file]: text.slice(0, nameStart) + newName(name) + text.slice(nameStart + name.length) };
}

/** By search and replace, so only for a name that is unlikely to mean anything else. */
function renameAlmostEverywhere(subject: Subject, survey: Survey, dice: Dice): Files | undefined {
  if (!survey.unique.has(subject.name) || !COMPOUND_NAME.test(subject.name)) return undefined;
  const files = [...survey.texts].filter(([, text]) => wholeWord(subject.name).test(text)).map(([file]) => file);
  const forgotten = dice.pick(files.filter((it) => it !== subject.file));
  const others = files.filter((it) => it !== forgotten);
  return forgotten === undefined ? undefined : renameIn(others, subject, survey);
}

function renameIn(files: readonly string[], { file, name }: Subject, { texts, syntax }: Survey): Files {
  const rename = (text: string) => text.replace(wholeWord(name), newName(name));
  const edited: Files = Object.fromEntries(files.map((it) => [it, rename(texts.get(it)!)]));
  if (!syntax.namesFiles || path.posix.parse(file).name !== name) return edited;
  return { ...edited, [file]: null, [file.replace(/[^/]+$/, rename)]: edited[file]! };
}

function deleteDeclaration({ file, start, end, docStart, docEnd }: Subject, { texts }: Survey): Files {
  const text = texts.get(file)!;
  const from = docEnd > 0 ? Math.min(start, docStart) : start;
  return { [file]: text.slice(0, from) + text.slice(end).replace(/^[,;]/, '') };
}

function moveDeclaration(subject: Subject, survey: Survey): Files | undefined {
  const { file, parent, header, start, end } = subject;
  if (parent !== TOP_LEVEL) return undefined;
  const [to, text] = survey.syntax.moved(file, `${header}\n\n${survey.texts.get(file)!.slice(start, end)}\n`);
  const left = survey.syntax.namesFiles ? { [file]: null } : deleteDeclaration(subject, survey);
  return { ...left, [to]: text };
}

/** Keeps the first letter, which decides visibility in Go and Python. */
function newName(name: string): string {
  return `${name}V2`;
}

function wholeWord(name: string): RegExp {
  return new RegExp(`(?<![\\w$])${name.replaceAll('$', '\\$')}(?![\\w$])`, 'g');
}
