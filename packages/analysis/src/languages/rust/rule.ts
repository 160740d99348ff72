// What a Rust rule can say beyond any other, and the parts that rules share.
import { globMatcher } from '../../base/globs.ts';
import { extensionOf, isWithin } from '../../base/paths.ts';
import { type FrameworkRule, words } from '../../graph/framework-rule.ts';
import { filesByPackage, symbolsNamedIn } from './generated-uses.ts';

/** To cover a crate is also to promise that its macros use nothing but what they are given, and what the rule says. */
export interface RustRule extends FrameworkRule {
  /** Attributes that make their item a test, by the last part of their name, so `tokio::test` is one. */
  testAttributes?: readonly string[];
}

/** Turns a rule on by these crates, and makes it account for them, and for its programs and config files. */
export function crates(names: string, others = ''): Pick<RustRule, 'enabledBy' | 'covers'> {
  return { enabledBy: { packages: words(names) }, covers: words(`${names} ${others}`) };
}

/** For crates that compile a package's files of these extensions into Rust, which uses what they name. */
export function compiles(names: string, extensions: string): Omit<RustRule, 'name'> {
  const isCompiler = globMatcher(words(names));
  const compiled = words(extensions);
  const findRoots: RustRule['findRoots'] = (context, graph, roots) => {
    const inputs = context.tree.paths.filter((path) => compiled.includes(extensionOf(path)));
    for (const [owner, files] of filesByPackage(context, graph)) {
      if (!owner?.dependencies.some(({ packageName }) => isCompiler(packageName))) continue;
      const paths = inputs.filter((path) => isWithin(owner.root, path));
      for (const symbol of symbolsNamedIn(graph, files, paths))
        roots.callBack(symbol, 'a file that is compiled into its crate names it');
    }
  };
  return { ...crates(names), findRoots };
}
