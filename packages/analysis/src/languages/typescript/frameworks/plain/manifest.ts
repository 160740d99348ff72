// The sections of package.json that describe a package, or set up a tool which loads nothing by convention.
import { words } from '../../../../graph/framework-rule.ts';

export const MANIFEST_SECTIONS = words(`
  $schema // name displayName productName version description keywords homepage bugs license licenses author authors contributors
  maintainers funding repository readme private type files main module browser types typings typesVersions exports imports
  unpkg jsdelivr jsnext:main style sideEffects bin man directories scripts scripts-info config os cpu libc gitHead preferGlobal
  dependencies devDependencies peerDependencies peerDependenciesMeta optionalDependencies dependenciesMeta bundleDependencies
  bundledDependencies trustedDependencies patchedDependencies overrides resolutions catalog catalogs allowScripts
  engines engineStrict devEngines packageManager publishConfig installConfig workspaces proxy
  gitHooks nodemonConfig ct3aMetadata _moduleAliases cacheDirectories msw lavamoat`);
