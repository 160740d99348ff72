// Masks for valid Java that the grammar fails on.
import { blank, type Mask } from '../../syntax/masks.ts';

const moduleImports: Mask = (text) => text.replace(/^[ \t]*import\s+module\s+[\w.]+\s*;/gm, blank);

/** `String @Nullable ... names`. The annotation moves behind the dots, where the grammar takes it. */
const annotatedVarargs: Mask = (text) => text.replace(/((?:@[\w.]*\w\s*)+)\.\.\./g, '...$1');

const finalPatterns: Mask = (text) => text.replace(/(?<=\bcase )final(?= )/g, blank);

/** `case A.B(var c)` loses its qualifier. A nested record is then found by its name. */
const qualifiedRecordPatterns: Mask = (text) =>
  text.replace(/(?<=\b(?:case|instanceof) )(?:\w+\.)+(?=[A-Z]\w*\()/g, blank);

/** `case A _, B _` keeps its types as `case A  , B  `. */
const patternLists: Mask = (text) =>
  text.replace(/\bcase [\w.]+ _(?:,\s*[\w.]+ _)+/g, (labels) => labels.replace(/ _\b/g, '  '));

/** Since Java 25, statements may stand before `super(...)` and `this(...)`. */
const lateConstructorCalls: Mask = (text) =>
  text.replace(/(?<=[;}]\s*)\b(?:super|this)(?=\s*\()/g, (keyword) => '_'.repeat(keyword.length));

export const REPAIRS = [
  moduleImports,
  annotatedVarargs,
  finalPatterns,
  qualifiedRecordPatterns,
  patternLists,
  lateConstructorCalls,
];
