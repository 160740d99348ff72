// Queries and fragments that a tool reads out of the source text, whether or not the code uses their variables.
import type { Finder } from './finder.ts';

const DOCUMENT = /\b(?:gql|graphql)\s*[`(]|\/\* GraphQL \*\/|#graphql\b/;

export const findDocuments: Finder = ({ files }, { program, texts }, roots) => {
  const reason = 'a tool reads the GraphQL in it';
  for (const file of files) {
    const text = texts.read(file.path);
    if (!DOCUMENT.test(text)) continue;
    roots.run(file, reason);
    for (const symbol of program.topLevel(file)) {
      const { kind, start, end } = program.definition(symbol);
      if (kind === 'variable' && DOCUMENT.test(text.slice(start, end))) roots.use(symbol, reason);
    }
  }
};
