// Each check runs on a small repository written in one string, and gives its whole result, so an extra fails too.
import { tempFolder } from '@reforge/testkit';
import { expect } from 'vitest';
import { auditRules, scanRepo, traceDependents } from '../src/internal.ts';

/** Every edge as `from -> to`, with its kind unless that is `runtime`. */
export async function edges(fixture) {
  const { dep_graph } = await scanRepo(tempFolder(fixture), { sections: ['dep_graph'] });
  return dep_graph.edges.map(({ from, to, kind }) => `${from} -> ${to}${kind === 'runtime' ? '' : ` (${kind})`}`);
}

/** The direct uses of `file#symbol`, each as `file:lines`, with its certainty unless that is `exact`. */
export async function users(fixture, target) {
  const [path, symbol] = target.split('#');
  const { dependents } = await traceDependents(tempFolder(fixture), { path, symbol, depth: 1 });
  return dependents.map(
    ({ file, lines, certainty }) => `${file}:${lines}${certainty === 'exact' ? '' : ` (${certainty})`}`,
  );
}

/**
 * Dead symbols as `file Parent.name`, then unused files and dependencies, each with its confidence unless that is `high`.
 * It also fails if, with framework rules switched off, anything that they keep alive would be `high`.
 */
export async function dead(fixture, options = {}) {
  const sections = ['dead_code', 'unused_files', 'unused_dependencies'];
  const root = tempFolder(fixture);
  const scan = await scanRepo(root, { sections, ...options });
  const unsafe = (await auditRules(root, options)).flatMap(({ without, falsely_high }) =>
    falsely_high.map(({ file, symbol = '' }) => `without ${without ?? 'any rule'}: ${file} ${symbol}`),
  );
  expect(unsafe, 'in use, yet high').toEqual([]);
  const list = (findings, label) =>
    findings.map((it) => `${label(it)}${it.confidence === 'high' ? '' : ` (${it.confidence})`}`).sort();
  return [
    ...list(scan.dead_code, ({ file, parent, symbol }) => `${file} ${parent ? `${parent}.` : ''}${symbol}`),
    ...list(scan.unused_files, ({ file }) => `file ${file}`),
    ...list(scan.unused_dependencies, ({ name }) => `dependency ${name}`),
  ];
}
