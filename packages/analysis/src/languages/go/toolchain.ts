// The programs and the files of the go command.
import { baseName, folderOf } from '../../base/paths.ts';
import { type Patterns, SYSTEMS } from '../../base/patterns.ts';
import { wordSet } from '../../graph/framework-rule.ts';
import type { Toolchain, Wrapper } from '../../graph/toolchain.ts';
import { ownFiles } from '../../liveness/commands/own-programs.ts';
import { afterOptions, optionValues, subcommands } from '../../liveness/commands/wrappers.ts';

const TARGETS = 'js|wasip1|dragonfly|zos|386|amd64|arm|arm64|loong64|mips\\w*|ppc64(?:le)?|riscv64|s390x';

export const patterns: Partial<Patterns> = {
  platform: new RegExp(`_(?:${SYSTEMS}|${TARGETS})(?=(?:_[a-z0-9]+)?(?:_test)?\\.go$)`),
  manifest: /^go\.mod$/,
  listsFiles: /(?:^|\/)\.?golangci[\w.-]*$/,
  plainImage: /^(?:golang|go)$/,
  commonKeyword: /^func$/,
};

const GO_TOOLS = wordSet('asm cgo compile covdata cover dist doc fix link nm objdump pprof test2json trace vet');
const GO_OPTIONS = '-C -tags -ldflags -gcflags -mod -modfile -exec';
const goPackage: Wrapper = (args) => {
  const [path = '', ...rest] = afterOptions(args, GO_OPTIONS);
  return GO_TOOLS.has(path) ? [] : [{ run: [baseName(path.split('@')[0]!.replace(/\/v\d+$/, '')), ...rest] }];
};
const goRun: Wrapper = (args) => {
  const path = afterOptions(args, GO_OPTIONS)[0] ?? '';
  return /^[\w-]+\.[\w.-]+\//.test(path) && !path.endsWith('.go') ? goPackage(args) : [];
};

export const toolchain: Toolchain = {
  wrappers: { go: subcommands({ run: goRun, tool: goPackage }, '-C') },
  folderOptions: { go: '-C' },
  readers: [],
  builtPrograms: (repo) => [
    ...ownFiles(repo, 'main.go').map((it) => baseName(folderOf(it))),
    ...ownFiles(repo, 'go.mod').map(
      (it) => /^module\s+\S*?([^/\s]+)(?:\/v\d+)?\s/m.exec(repo.tree.read(it) ?? '')?.[1] ?? '',
    ),
  ],
  outputsOf(program, args) {
    const buildsOwn = program === 'go' && args[0] === 'build' && !args.some((it) => /^[\w-]+\.\w+\/[^=]*$/.test(it));
    return buildsOwn ? optionValues(args, '-o') : [];
  },
};
