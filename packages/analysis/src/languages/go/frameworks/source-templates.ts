// Grammars and templates that become Go source, which may not be committed.
import { baseName, folderOf } from '../../../base/paths.ts';
import { words } from '../../../graph/framework-rule.ts';
import type { GoRule } from '../rule.ts';
import { namedIn } from '../tool-uses.ts';

const INPUT = /\.(?:y|rl|peg|bnf|templ|qtpl|ego|gotpl|go\.(?:tmpl|tpl|in|txt))$/;

export const sourceTemplates: GoRule = {
  name: 'a grammar or a template',
  enabledBy: { files: ['*.{y,rl,peg,bnf,templ,qtpl,ego,gotpl}', '*.go.{tmpl,tpl,in,txt}'] },
  covers: words('goyacc ragel peg pigeon gocc templ qtc ego github.com/a-h/templ github.com/valyala/quicktemplate'),
  generates: true,
  findRoots({ tree }, graph, roots) {
    for (const path of tree.paths.filter((it) => INPUT.test(it))) {
      for (const symbol of namedIn(graph, graph.texts.read(path), folderOf(path))) {
        const reason = `${baseName(path)} names it`;
        // A word that may be a method's name does not say that its type is used.
        if (graph.program.definition(symbol).kind === 'method') roots.callBack(symbol, reason);
        else roots.use(symbol, reason);
      }
    }
  },
};
