// gqlgen binds a schema's types and fields to Go's by name, whatever their case. Its output may not be committed.
import { forEachWord } from '@reforge/parser/internal';
import { type GoRule, library } from '../rule.ts';

const INPUT = /\.(?:graphqls?|gql)$|gqlgen\.ya?ml$/;
/** A scalar's functions, and the methods by which a type belongs to an interface. */
const PREFIX = /^(?:Marshal|Unmarshal|Is|Get)(?=[A-Z])/;

const plain = (name: string) => name.toLowerCase().replaceAll('_', '');

export const gqlgen: GoRule = {
  name: 'gqlgen',
  ...library('github.com/99designs/gqlgen github.com/vektah/gqlparser', 'gqlgen {,.}gqlgen.y{,a}ml'),
  generates: true,
  findRoots({ tree, files }, { program, texts }, roots) {
    const outputs = files.filter((it) => program.topLevel(it, 'NewExecutableSchema').length > 0);
    const isGenerated = new Set(outputs.map(({ project }) => project));
    const names = new Set<string>();
    for (const path of tree.paths.filter((it) => INPUT.test(it))) {
      const text = texts.read(path);
      forEachWord(text, (_, start, end) => names.add(plain(text.slice(start, end))));
    }
    for (const symbol of files.flatMap((it) => (isGenerated.has(it.project) ? [] : program.symbolsIn(it)))) {
      const { name, kind, visibility } = program.definition(symbol);
      if (visibility !== 'public' || ![name, name.replace(PREFIX, '')].some((it) => names.has(plain(it)))) continue;
      if (kind === 'method' || kind === 'field') roots.callBack(symbol, 'gqlgen may bind a field to it');
      else roots.use(symbol, 'gqlgen may bind a type to it');
    }
  },
};
