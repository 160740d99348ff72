// Masks for valid Java that the grammar fails on.
import { DISGUISE, disguised } from '../../syntax/disguise.ts';
import { blank, type Mask } from '../../syntax/masks.ts';

const moduleImports: Mask = (text) => text.replace(/^[ \t]*import\s+module\s+[\w.]+\s*;/gm, blank);

/** `String @Nullable ... names`. The dots are shown as brackets, before which the grammar takes an annotation. */
const annotatedVarargs: Mask = (text) => text.replace(/((?:@[\w.]*\w\s*)+)\.\.\./g, '$1 []');

const finalPatterns: Mask = (text) => text.replace(/(?<=\bcase )final(?= )/g, blank);

/** `case A.B(var c)` is shown to the grammar with `A.B` as one name. */
const qualifiedRecordPatterns: Mask = (text) =>
  text.replace(/(?<=\b(?:case|instanceof) )(?:\w+\.)+(?=[A-Z]\w*\()/g, (found) => found.replaceAll('.', DISGUISE));

/** `case A _, B _` keeps its types as `case A<   B>_`. */
const patternLists: Mask = (text) =>
  text.replace(/\bcase [\w.]+ _(?:,\s*[\w.]+ _)+/g, (labels) =>
    labels.replace(' _,', '<  ').replaceAll(' _,', '  ,').replace(/ _$/, '>_'),
  );

/** Since Java 25, statements may stand before `super(...)` and `this(...)`. */
const lateConstructorCalls: Mask = (text) => text.replace(/(?<=[;}]\s*)\b(?:super|this)(?=\s*\()/g, disguised);

export const REPAIRS = [
  moduleImports,
  annotatedVarargs,
  finalPatterns,
  qualifiedRecordPatterns,
  patternLists,
  lateConstructorCalls,
];
