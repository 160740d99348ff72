// Documents that run code or import it: doctests, and the directives of Sphinx and mkdocstrings.
import type { Graph } from '../../graph/graph.ts';
import type { Roots } from '../../graph/support.ts';

const DOCUMENT = /\.(?:rst|md|txt|doctest)$/;
const CODE_LINE = /^[ \t]*(?:>>> |\.\.\. |\.\. auto\w+::|::: |```\{auto\w+\}).*/gm;

export function doubtDocumented({ tree, texts, program }: Graph, roots: Roots): void {
  for (const path of tree.paths.filter((it) => DOCUMENT.test(it))) {
    const words = new Set(texts.read(path).match(CODE_LINE)?.join(' ').match(/\w+/g));
    for (const symbol of [...words].flatMap((word) => program.byName.get(word) ?? [])) {
      if (program.fileOf(symbol).language === 'python')
        roots.doubt(symbol, `${path} runs or documents something of its name`);
    }
  }
}
