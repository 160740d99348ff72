// Whether a module is there to be depended on by other builds, or is a program or a part of one.
import { closure, memoize } from '../../base/collections.ts';
import { deploymentOf } from '../../base/deployment.ts';
import type { FileTree } from '../../base/file-tree.ts';
import { baseName, folderOf, isWithin, joinPath, relativeTo } from '../../base/paths.ts';
import { application, library, type ProjectKind } from '../../base/project.ts';
import type { BuildFile } from './build-file.ts';
import { findSharedPublishing } from './gradle.ts';
import { BUILD_LOGIC } from './source-sets.ts';
import { isTest } from './testing.ts';

const ENTRY_FILE = /\/(?:Main|App|\w*Application)\.(?:kt|java)$/;
/** A program in such a folder shows or tries a library, and is not what the build is for. */
const SIDE_PROGRAM = /sample|example|demo|test|bench|catalog|playground|showcase/i;
const PACKAGED = /android|spring|quarkus|micronaut|war|applicationId/i;
/** With one of these among its resources, a module is loaded by a game, a server or an editor. */
const PLUG_IN_DESCRIPTORS = ['plugin.yml', 'paper-plugin.yml', 'bungee.yml', 'fabric.mod.json', 'META-INF/mods.toml'];

/** `siblings` are the modules of one build, and `usedBy` gives those on which one depends. */
export function kindFinder(
  tree: FileTree,
  siblings: readonly BuildFile[],
  usedBy: (build: BuildFile) => BuildFile[],
): (build: BuildFile, sources: readonly string[]) => ProjectKind {
  const { top } = siblings[0]!;
  const main = siblings.filter(
    ({ path }) => !SIDE_PROGRAM.test(relativeTo(top, folderOf(path))) && !BUILD_LOGIC.test(path),
  );
  const programs = main.filter((it) => it.runsBy);
  const published = siblings.filter((it) => it.publishesBy && !it.runsBy);
  const underPublished = new Set(closure(published, usedBy));
  const partsOf = memoize((build: BuildFile) => new Set(closure([build], usedBy)));
  const sharedPublishing = memoize((tool: BuildFile['tool']) => tool === 'gradle' && findSharedPublishing(tree, top));
  const deployment = deploymentOf(tree, top);
  const products = main.flatMap((build) => {
    const resources = joinPath(folderOf(build.path), 'src/main/resources');
    const descriptor = PLUG_IN_DESCRIPTORS.find((it) => tree.has(joinPath(resources, it)));
    if (descriptor) return { build, evidence: `a plug-in with a ${baseName(descriptor)}` };
    const isDeployed = deployment && build.runsBy && !/android|applicationId/i.test(build.runsBy);
    return isDeployed ? { build, evidence: `a program that is deployed by ${deployment}` } : [];
  });

  /** `offer` says why other builds could depend on it. */
  function unlessProduct(build: BuildFile, offer: string): ProjectKind {
    // Such a module is meant for those who extend or call the product.
    const isApi = /(?:^|[-_.])(?:api|sdk|spi|client)$/i.test(build.name);
    const product = isApi ? undefined : products.find((it) => partsOf(it.build).has(build));
    return product
      ? application(`it is ${product.build === build ? '' : 'part of '}${product.evidence}`, offer)
      : library(offer);
  }

  return (build, sources) => {
    const root = folderOf(build.path);
    if (BUILD_LOGIC.test(root)) return application('it holds build logic');
    if (PACKAGED.test(build.runsBy) || (build.runsBy && !build.publishesBy))
      return application(`${baseName(build.path)} has ${build.runsBy}`);
    if (build.publishesBy) {
      const offer = `${baseName(build.path)} has ${build.publishesBy}`;
      return products.some((it) => it.build === build) ? unlessProduct(build, offer) : library(offer);
    }
    const publisher = siblings.find((it) => it.publishesBy && isWithin(folderOf(it.path), root));
    if (publisher) return unlessProduct(build, `${publisher.path} has ${publisher.publishesBy}`);
    const shared = sharedPublishing(build.tool);
    if (shared) return unlessProduct(build, `${shared} may publish it`);
    if (programs[0] && published.length === 0)
      return application(`its build publishes nothing, and ${programs[0].path} has ${programs[0].runsBy}`);
    const user = underPublished.has(build) ? undefined : programs.find((it) => partsOf(it).has(build));
    if (user)
      return application(`unlike ${published[0]!.path} it is not published, and the program ${user.path} uses it`);
    const entry = sources.find((path) => ENTRY_FILE.test(path) && !isTest(path));
    if (entry) return application(`it is not published, and has ${baseName(entry)}`);
    return products.some((it) => partsOf(it.build).has(build))
      ? unlessProduct(build, 'other builds may compile against it')
      : library('nothing shows it to be a program');
  };
}
