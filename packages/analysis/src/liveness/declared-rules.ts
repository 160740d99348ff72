// The framework rules that a repository declares in its reforge.toml.
import type { FrameworkRule } from '../languages/framework-rule.ts';
import type { ScanSettings } from '../repository/file-roles.ts';

export function declaredRules({ frameworks = [], base }: ScanSettings): FrameworkRule[] {
  return frameworks.map(({ name, covers, entryFiles, exports, symbols, methods }) => ({
    name,
    base,
    covers,
    entryFiles,
    ...(exports.length > 0 && { readsOnly: { files: entryFiles, exports } }),
    entries: symbols.length > 0 ? [{ names: symbols, kinds: ['function', 'class', 'variable', 'enum'] }] : [],
    callbacks: methods.length > 0 ? [{ names: methods, kinds: ['method'] }] : [],
  }));
}

/** A rule called `quokka` accounts for `quokka-kit`, `@quokka/cli` and `quokka.config.ts` too. */
export function isDeclaredAs({ name, base }: FrameworkRule, loader: string): boolean {
  if (base === undefined) return false;
  const [own, other] = [name, loader].map((it) => it.toLowerCase().replace(/^[@.]/, '')) as [string, string];
  return other.startsWith(own) && /^(?:rc)?(?:$|[-_./:])/.test(other.slice(own.length));
}
