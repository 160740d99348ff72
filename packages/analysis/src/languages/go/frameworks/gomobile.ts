// `gomobile bind` hands Java and Objective-C all that its packages export.
import { joinPath, relativeTo } from '../../../base/paths.ts';
import { commandsOf } from '../../../liveness/commands/find-commands.ts';
import { exportedBy, type GoPackage, isInternal, packagesOf } from '../packages.ts';
import { type GoRule, library } from '../rule.ts';

export const gomobile: GoRule = {
  name: 'gomobile',
  ...library('golang.org/x/mobile gomobile gobind'),
  findRoots(context, { program }, roots) {
    const candidates = packagesOf(program).all.filter((it) => it.name !== 'main' && it.built.length > 0);
    const binds = commandsOf(context).filter(({ program, args }) => program === 'gomobile' && args.includes('bind'));
    const named = binds.map(({ args, folder }) =>
      candidates.filter((it) => args.some((arg) => arg === importPathOf(it) || joinPath(folder, arg) === it.folder)),
    );
    // Where no command says which packages are bound, any may be.
    const isKnown = named.length > 0 && named.every((it) => it.length > 0);
    const bound = isKnown ? named.flat() : candidates.filter((it) => !isInternal(it));
    for (const file of bound.flatMap(({ built }) => built)) {
      roots.run(file, 'gomobile binds its package');
      for (const symbol of exportedBy(program, file)) roots.use(symbol, 'gomobile binds its package', 'api');
    }
  },
};

function importPathOf({ folder, built }: GoPackage): string | undefined {
  const module = built[0]!.project;
  return module && joinPath(module.name, relativeTo(module.root, folder));
}
