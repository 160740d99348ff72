// JSON as people write it: with comments and trailing commas.
import { type ParseError, parse, printParseErrorCode } from 'jsonc-parser';
import { asTable, type Table } from './loose-data.ts';

export function parseJson(text: string): Table {
  const errors: ParseError[] = [];
  const data: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [first] = errors;
  if (!first) return asTable(data);
  throw new Error(
    `it is not valid JSON at line ${text.slice(0, first.offset).split('\n').length} (${printParseErrorCode(first.error)})`,
  );
}
