// A diagram in Graphviz's DOT and in Mermaid. Names appear only in quoted labels; ids are numbers.
import { harmless } from '@reforge/host/internal';
import type { Diagram } from './diagram.ts';

/** The defaults of Mermaid's `maxEdges` and `maxTextSize`, which a diagram cannot raise for itself. */
const MERMAID_LIMITS = { arrows: 500, characters: 50_000 };

export function toDot(diagram: Diagram): string[] {
  const boxes = boxLines(diagram, {
    box: (id, label) => `n${id} [label=${dotText(label)}];`,
    open: (id, label) => `subgraph cluster_${id} { label=${dotText(label)}; color=gray70;`,
    close: '}',
  });
  const arrows = diagram.arrows.map(
    ({ from, to, cut }) => `  n${from} -> n${to}${cut ? ' [label="cut", style=dashed, color=red]' : ''};`,
  );
  const defaults = ['  rankdir=LR;', '  node [shape=box, style=rounded];', '  edge [color=gray50];'];
  return ['// reforge graph', 'digraph {', ...defaults, ...boxes, ...arrows, '}'];
}

export function toMermaid(diagram: Diagram, direction: 'LR' | 'TB' = 'LR'): string[] {
  const boxes = boxLines(diagram, {
    box: (id, label) => `n${id}[${mermaidText(label)}]`,
    open: (id, label) => `subgraph g${id}[${mermaidText(label)}]`,
    close: 'end',
  });
  const arrows = diagram.arrows.map(({ from, to, cut }) => `  n${from} ${cut ? '-. cut .->' : '-->'} n${to}`);
  return ['%% reforge graph', `flowchart ${direction}`, ...boxes, ...arrows];
}

export function fitsMermaid(diagram: Diagram): boolean {
  return (
    diagram.arrows.length <= MERMAID_LIMITS.arrows && toMermaid(diagram).join('\n').length < MERMAID_LIMITS.characters
  );
}

interface Syntax {
  box(id: number, label: string): string;
  open(id: number, label: string): string;
  close: string;
}

function boxLines({ boxes }: Diagram, { box, open, close }: Syntax): string[] {
  const groups = new Map<string | undefined, string[]>(boxes.map(({ group }) => [group, []]));
  for (const [id, { label, group }] of boxes.entries()) groups.get(group)!.push(box(id, label));
  return [...groups]
    .flatMap(([group, lines], id) =>
      group === undefined ? lines : [open(id, group), ...lines.map((line) => `  ${line}`), close],
    )
    .map((line) => `  ${line}`);
}

/** Graphviz reads backslash escapes and HTML entities in a label. */
function dotText(text: string): string {
  return `"${harmless(text).replace(/["\\]/g, '\\$&').replaceAll('&', '&amp;')}"`;
}

/**
 * Mermaid reads HTML, Markdown, icons and formulas in a label, and `direction TB` anywhere in a line. So all is spelt
 * as an entity but letters, digits, slashes, and a separator between two of those.
 */
const MERMAID_UNSAFE =
  /[^\p{L}\p{N}/ ._-]|(?<![\p{L}\p{N}])[._-]|[._-](?![\p{L}\p{N}])|(?<=www)\.|(?<=^|direction) /giu;

function mermaidText(text: string): string {
  return `"${harmless(text).replace(MERMAID_UNSAFE, (character) => `#${character.codePointAt(0)};`)}"`;
}
