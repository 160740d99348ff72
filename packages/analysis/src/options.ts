// What each option of a public function must be. A name means the same in all of them, and each checks its own ranges.
import { CONTROL, is, type Rule } from '@reforge/host/arguments';
import { CONFIDENCES } from './findings/dead-code/findings.ts';
import { EDGE_TYPES } from './graph/symbol-edges.ts';
import { HOTSPOT_METRICS } from './queries/find-hotspots.ts';

const all = <Name extends string>(rule: Rule, ...names: Name[]) =>
  Object.fromEntries(names.map((it) => [it, rule])) as Record<Name, Rule>;
const contents = is.nullable(is.bytes);

export const OPTIONS = {
  ...CONTROL,
  ...all(is.path, 'file', 'filePath', 'path', 'from', 'to', 'base', 'commit'),
  ...all(is.text, 'symbol', 'newName', 'query', 'pattern', 'kind', 'repo', 'protocol', 'extension', 'hash'),
  ...all(is.count, 'line', 'startLine', 'endLine', 'depth', 'limit', 'id', 'minDegree', 'timeLimitMs', 'workers'),
  ...all(is.flag, 'includeTests', 'regex', 'rebuild', 'wait', 'allowPackageCycle'),
  ...all(is.list(is.path), 'paths', 'allowedFolders'),
  ...all(is.texts, 'languages', 'sections', 'kinds', 'symbols'),
  ...all(is.list(is.object()), 'known', 'keep', 'remembered'),
  config: is.object({ scan: is.object(), repos: is.list(is.object()) }),
  edits: is.list(is.object({ file: is.path, before: contents, after: contents })),
  locations: is.list(is.object({ file: is.path, line: is.count })),
  moves: is.list(is.object({ from: is.path, to: is.path }, { symbols: is.texts })),
  settled: is.rule('a Map', (it) => it instanceof Map),
  minConfidence: is.oneOf(CONFIDENCES),
  edgeTypes: is.list(is.oneOf(EDGE_TYPES)),
  expand: is.oneOf(['none', 'bfs', 'dfs']),
  level: is.oneOf(['file', 'symbol']),
  metric: is.oneOf(HOTSPOT_METRICS),
};

export const SIGNATURE_CHANGES: Record<string, Rule> = {
  add: is.list(is.object({ name: is.text }, { type: is.text, default: is.text, value: is.text, position: is.count })),
  remove: is.texts,
  rename: is.rule(
    'an object of strings',
    (it) =>
      typeof it === 'object' &&
      it !== null &&
      !Array.isArray(it) &&
      Object.values(it).every((name) => typeof name === 'string'),
  ),
  order: is.texts,
};
