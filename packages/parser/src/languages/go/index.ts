// Go.
import type { Frontend, Mask } from '../../extract/frontend.ts';
import type { Handlers } from '../../extract/walker.ts';
import { ROOT, type SyntaxTree } from '../../syntax/tree.ts';
import { declarationHandlers } from './declarations.ts';
import { directiveHandlers } from './directives.ts';
import { expressionHandlers } from './expressions.ts';
import { functionHandlers } from './functions.ts';
import { literalHandlers } from './literals.ts';
import { statementHandlers } from './statements.ts';
import { typeHandlers } from './types.ts';
import { variableHandlers } from './variables.ts';
import { GoWalker } from './walker.ts';

const HANDLERS: Handlers<GoWalker> = {
  ...declarationHandlers,
  ...directiveHandlers,
  ...expressionHandlers,
  ...functionHandlers,
  ...literalHandlers,
  ...statementHandlers,
  ...typeHandlers,
  ...variableHandlers,
};

/** The grammar takes only a type after `new` and `make`, but `new` takes any value, and either name can be redeclared. */
const allocations: Mask = (text) =>
  text.replace(/\bnew(?=\()/g, 'New').replace(/\bmake(?=\((?!\[|map\b|chan\b|<-))/g, 'Make');

export const go: Frontend = {
  grammar: 'go',
  skipsTransfers: true,
  // The grammar wants a line end after the last declaration.
  prepare: (text) => (text.endsWith('\n') ? text : `${text}\n`),
  repairs: [allocations],
  walk: walkGo,
  shapes: {
    functions: ['function_declaration', 'method_declaration', 'func_literal'],
    blocks: ['statement_list'],
    identifiers: ['identifier', 'type_identifier', 'field_identifier', 'package_identifier', 'label_name'],
    literals: [
      'interpreted_string_literal',
      'interpreted_string_literal_content',
      'raw_string_literal',
      'raw_string_literal_content',
      'int_literal',
      'float_literal',
      'imaginary_literal',
      'rune_literal',
      'true',
      'false',
    ],
  },
};

function walkGo(tree: SyntaxTree, text: string): GoWalker {
  const w = new GoWalker(tree, HANDLERS, text);
  w.visit(ROOT);
  return w;
}
