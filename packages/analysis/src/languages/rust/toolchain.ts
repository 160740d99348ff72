// The programs and the files of Cargo.
import { asList, asText, valueAt } from '../../base/loose-data.ts';
import { type Patterns, SYSTEMS } from '../../base/patterns.ts';
import { wordSet } from '../../graph/framework-rule.ts';
import type { Toolchain, Wrapper } from '../../graph/toolchain.ts';
import { ownManifests } from '../../liveness/commands/own-programs.ts';
import { afterDashes, afterOptions, inOptions } from '../../liveness/commands/wrappers.ts';

export const patterns: Partial<Patterns> = {
  entryStem: /^mod$/,
  platform: new RegExp(`(?<=^|/)_?(?:${SYSTEMS})(?=\\.rs$)`),
  manifest: /^Cargo\.toml$/,
  plainImage: /^rust$/,
  commonKeyword: /^(?:pub|crate|async|let|fn)$/,
};

const CARGO_COMMANDS = wordSet(`add b bench build c check clean clippy config d doc fetch fix fmt generate-lockfile help
  info init install locate-project login logout metadata miri new owner package pkgid publish r remove report rm run rustc
  rustdoc search t test tree uninstall update vendor verify-project version yank`);
const cargo: Wrapper = (args) => {
  const [name, ...rest] = afterOptions(args.slice(/^[+$]/.test(args[0] ?? '') ? 1 : 0), '-C -Z --config --color');
  return name === undefined || CARGO_COMMANDS.has(name) ? [] : [{ run: [`cargo-${name}`, ...rest] }];
};

export const toolchain: Toolchain = {
  wrappers: { cargo, 'cargo-watch': (args) => [...inOptions('-s --shell')(args), ...afterDashes(args)] },
  folderOptions: {},
  readers: [],
  builtPrograms: (repo) =>
    ownManifests(repo, 'Cargo.toml').flatMap((data) =>
      [data.package, ...asList(data.bin)].map((it) => asText(valueAt(it, 'name'))),
    ),
};
