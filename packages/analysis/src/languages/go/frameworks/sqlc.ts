// sqlc writes queries from SQL. Of the project's code, its output uses only the types that the config names.
import { isTypeKind } from '../../../graph/resolve/program.ts';
import type { GoRule } from '../rule.ts';

const CONFIGS = ['sqlc.yaml', 'sqlc.yml', 'sqlc.json'];

export const sqlc: GoRule = {
  name: 'sqlc',
  enabledBy: { files: CONFIGS },
  covers: ['sqlc', 'github.com/sqlc-dev', ...CONFIGS],
  generates: true,
  findRoots({ tree }, { program, texts }, roots) {
    const names = CONFIGS.flatMap((it) => tree.named(it)).flatMap((it) => texts.read(it).match(/\b[A-Z]\w*/g) ?? []);
    for (const symbol of names.flatMap((it) => program.byName.get(it) ?? [])) {
      if (program.fileOf(symbol).language === 'go' && isTypeKind(program.definition(symbol).kind))
        roots.use(symbol, "sqlc's config names it");
    }
  },
};
