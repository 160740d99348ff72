// Code that is written once for each platform. No build holds two of them, so they cannot be merged.

import { folderOf } from '../../base/paths.ts';
import { qualifiedName } from '../../graph/find-symbol.ts';
import type { Graph } from '../../graph/graph.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import type { Fragment } from './pieces.ts';
import { symbolAround } from './places.ts';

const SYSTEMS =
  'ios|android|windows|win32|linux|darwin|macos|unix|posix|(?:free|open|net)bsd|solaris|illumos|aix|plan9|wasi|wasm';
const GO_TARGETS = 'js|wasip1|dragonfly|zos|386|amd64|arm|arm64|loong64|mips\\w*|ppc64(?:le)?|riscv64|s390x';
const PLATFORM_IN_PATH = new RegExp(
  [
    `\\.(?:${SYSTEMS}|native|web)(?=\\.\\w+$)`,
    `_(?:${SYSTEMS}|${GO_TARGETS})(?=(?:_[a-z0-9]+)?(?:_test)?\\.go$)`,
    `(?<=^|/)_?(?:${SYSTEMS})(?=\\.(?:rs|py)$)`,
    `(?<=/(?:sys|os|platforms?)/)(?:${SYSTEMS})(?=/)`,
    '(?<=(?:^|/)src/)[a-z]\\w*(?=(?:Main|Test)/(?:kotlin|java)/)',
  ].join('|'),
  'g',
);

export function areVariants(graph: Graph, a: Fragment, b: Fragment): boolean {
  const neutral = ({ file }: Fragment) => file.path.replace(PLATFORM_IN_PATH, '');
  if (a.file !== b.file && (neutral(a) === neutral(b) || haveOtherBuildTags(a.file, b.file))) return true;
  const [x, y] = [symbolAround(a), symbolAround(b)];
  if (x === NO_SYMBOL || y === NO_SYMBOL || x === y || qualifiedName(graph, x) !== qualifiedName(graph, y))
    return false;
  return (isConditional(graph, x) && isConditional(graph, y)) || wouldClash(graph, x, y);
}

function haveOtherBuildTags(a: SourceFile, b: SourceFile): boolean {
  const [x, y] = [a, b].map(({ facts }) => facts.directives.find((it) => /^(?:go:|\+)build\b/.test(it)));
  return x !== undefined && y !== undefined && x !== y && folderOf(a.path) === folderOf(b.path);
}

/** Rust's `#[cfg]`. A module of tests has one too, and is no variant. */
function isConditional({ program }: Graph, symbol: SymbolId): boolean {
  const hasCondition = (it: SymbolId) => program.definition(it).decorators.includes('cfg');
  const parent = program.parent(symbol);
  return (
    hasCondition(symbol) || (parent !== NO_SYMBOL && program.definition(parent).kind === 'impl' && hasCondition(parent))
  );
}

/** Namesakes in one package compile only if build tags, source sets or flavours keep them apart. */
function wouldClash({ program, evaluator }: Graph, x: SymbolId, y: SymbolId): boolean {
  const [a, b] = [program.fileOf(x), program.fileOf(y)];
  const { packageName } = a.facts;
  if (a === b || !packageName || packageName !== b.facts.packageName || a.project !== b.project) return false;
  const isOneFolder = folderOf(a.path) === folderOf(b.path);
  return evaluator.resolverOf(a).semantics.hasOverloads
    ? !isOneFolder && a.role === b.role
    : isOneFolder && program.definition(x).name !== 'init';
}
