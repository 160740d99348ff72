// k6 runs a script that is given to it, often by hand, and calls its exports as options, hooks and scenarios.

import { append } from '../../../base/collections.ts';
import type { FrameworkRule } from '../../../graph/framework-rule.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import { enterAll, importsAny } from './finders/finder.ts';

export const k6: FrameworkRule = {
  name: 'k6',
  enabledBy: { packages: ['k6', 'k6/**', '@types/k6'] },
  covers: ['k6', '@types/k6'],
  findRoots({ files }, graph, roots) {
    const importers = new Map<SourceFile, SourceFile[]>();
    for (const file of files) for (const { to } of graph.importEdges(file)) append(importers, to, file);
    const usingK6 = new Set(files.filter(importsAny('k6')));
    for (const file of usingK6) for (const it of importers.get(file) ?? []) usingK6.add(it);
    const isScript = ({ facts }: SourceFile) =>
      facts.exports.some(({ name }) => name === 'default' || name === 'options');
    enterAll(roots, [...usingK6].filter(isScript), 'k6 runs its file');
  },
};
