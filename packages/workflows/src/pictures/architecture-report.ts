// A survey as a Markdown document.

import type { Architecture, CommunityList, Hotspots } from '@reforge/analysis/internal';
import { firstFew } from '@reforge/host/internal';
import { code, findingSections, prose, table } from '../reports/markdown.ts';
import { circumstances } from '../reports/report.ts';
import { toMermaid } from './diagram-formats.ts';
import type { HealthTrend } from './health-trend.ts';
import type { Survey } from './survey.ts';

const DRAWN_MODULES = 16;
const NAMED_DEPENDENCIES = 3;
const SHOWN_SCORES = 10;
/** Under this, communities are hardly better than chance. */
const CLEAR_MODULARITY = 0.3;

/** `limit` is for each kind of finding; 0 lists all. Every path is from the surveyed folder. */
export function toArchitectureReport(survey: Survey, limit = 10): string[] {
  const { name, architecture, communities, hotspots, health, findings } = survey;
  const entries = architecture.entry_points.map(code).join(', ');
  const blocks = [
    ['<!-- reforge report -->', `# Architecture of ${code(name)}`],
    [prose(`${architecture.hypothesis} ${circumstances(survey).join(' ')}`)],
    entries ? [`Entry points: ${entries}.`] : [],
    ...healthBlocks(health),
    ...layerBlocks(architecture),
    ...communityBlocks(communities),
    ...hotspotBlocks(hotspots),
    [
      '## Findings',
      ...(findings.length === 0 ? ['', 'None.'] : []),
      ...findingSections({ ...survey, prefix: '' }, limit),
    ],
  ];
  return blocks.filter((block) => block.length > 0).flatMap((block, at) => (at === 0 ? block : ['', ...block]));
}

function healthBlocks({ score, deductions, fixes = [], caveat, history }: HealthTrend): string[][] {
  const costs = Object.entries(deductions)
    .filter(([, points]) => points > 0)
    .map(([fault, points]) => `${points} for ${fault === 'circular' ? 'import cycles' : fault.replace('_', ' ')}`);
  const verdict = score === null ? '' : `**${score}** of 100${costs.length > 0 ? `: less ${costs.join(', ')}` : ''}.`;
  const rows = history.slice(-SHOWN_SCORES).map((it) => [it.timestamp.slice(0, 16).replace('T', ' '), it.score]);
  const gains = fixes.map((it) => `- +${it.score_gain}: ${code(`${it.file}:${it.line}`)}: ${prose(it.fix)}`);
  return [['## Health'], [`${verdict} ${prose(caveat ?? '')}`.trim()], gains, table(['saved (UTC)', 'score'], rows)];
}

function layerBlocks({ layers, inferred_modules: modules }: Architecture): string[][] {
  if (modules.length === 0) return [];
  const depthOf = new Map(layers.flatMap((paths, depth) => paths.map((path) => [path, depth])));
  const rows = layers.flatMap((paths, depth) =>
    modules
      .filter(({ path }) => paths.includes(path))
      .map(({ path, files, lines, depends_on }) => [
        depth + 1,
        code(path),
        files,
        lines,
        firstFew(depends_on.filter((it) => depthOf.get(it)! > depth).map(code)),
        firstFew(depends_on.filter((it) => depthOf.get(it)! <= depth).map(code)),
      ]),
  );
  const drawn = modules.slice(0, DRAWN_MODULES);
  const arrows = drawn.flatMap(({ path, depends_on }, from) =>
    depends_on
      .filter((it) => depthOf.get(it)! > depthOf.get(path)!)
      .map((it) => ({ from, to: drawn.findIndex((other) => other.path === it) }))
      .filter(({ to }) => to >= 0)
      .slice(0, NAMED_DEPENDENCIES),
  );
  const diagram = toMermaid({ boxes: drawn.map(({ path }) => ({ label: path })), arrows }, 'TB');
  return [
    ['## Layers'],
    ['Layer 1 is the top. A module imports from the layers below its own, but for the imports in the last column.'],
    table(['layer', 'module', 'files', 'lines', 'imports most', 'against the layers'], rows),
    ...(arrows.length > 0
      ? [['The largest modules, with their main imports:'], ['```mermaid', ...diagram, '```']]
      : []),
  ];
}

function communityBlocks({ total, modularity, communities }: CommunityList): string[][] {
  if (total === 0) return [];
  const rows = communities.map(({ id, name, file_count, cohesion, key_symbols, uses }) => [
    id,
    code(name),
    file_count,
    `${Math.round(cohesion * 100)}%`,
    key_symbols.map(code).join(', '),
    uses.join(', '),
  ]);
  const shown = communities.length < total ? `The largest ${communities.length} of ${total} groups` : 'Groups';
  const clarity = modularity < CLEAR_MODULARITY ? ', so the code has no clear parts' : '';
  return [
    ['## Communities'],
    [
      `${shown} of files that use each other more than they use the rest. Cohesion is the share of a group's ties that stay inside it. The modularity is ${modularity}${clarity}.`,
    ],
    table(['id', 'community', 'files', 'cohesion', 'key symbols', 'uses'], rows),
  ];
}

function hotspotBlocks({ files, symbols, churn }: Survey['hotspots']): string[][] {
  const list = (title: string, heads: string[], found: Hotspots | undefined) => {
    if (!found?.hotspots.length) return [];
    const rows = found.hotspots.map((it) => [
      ...('name' in it
        ? [code(it.parent ? `${it.parent}.${it.name}` : it.name), code(`${it.file}:${it.line}`)]
        : [code(it.file), it.lines]),
      it.score,
      found.metric === 'churn' ? it.in_degree : it.out_degree,
    ]);
    return [[`### ${title}`], found.note ? [`Note: ${prose(found.note)}`] : [], table(heads, rows)];
  };
  const blocks = [
    ...list('Most used files', ['file', 'lines', 'used by', 'uses'], files),
    ...list('Most used symbols', ['symbol', 'place', 'used by', 'uses'], symbols),
    ...list('Most changed files', ['file', 'lines', 'commits', 'used by'], churn),
  ];
  return blocks.length === 0 ? [] : [['## Hotspots'], ...blocks];
}
