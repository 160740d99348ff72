// `reforge graph`.
import { renderPage } from '@reforge/viewer';
import {
  DIAGRAM_LEVELS,
  type DiagramLevel,
  diagramOf,
  fitsMermaid,
  type Picture,
  pictureRepo,
  portable,
  toDot,
  toMermaid,
  warningsOf,
} from '@reforge/workflows/internal';
import { deliver, warn } from '../deliver.ts';
import { withProgressBar } from '../progress-bar.ts';
import { harmless } from '../terminal.ts';

interface GraphFlags {
  format: 'html' | 'json' | 'dot' | 'mermaid';
  level?: DiagramLevel;
  minDegree: number;
  output?: string;
  config?: string;
}

const PAGE_FILE = 'reforge-graph.html';

export async function graph(folder: string, { format, level, minDegree, output, config }: GraphFlags): Promise<void> {
  const picture = await withProgressBar((onProgress) =>
    pictureRepo(folder, { minDegree }, { configFile: config, onProgress }),
  );
  warningsOf(picture).forEach(warn);
  if (level && (format === 'html' || format === 'json')) warn('--level is only for dot and mermaid');
  if (format === 'html') return deliver([renderPage(picture).trimEnd()], output ?? PAGE_FILE);
  if (format === 'json') return deliver([harmless(JSON.stringify(portable(picture)))], output);
  if (picture.incomplete) warn('some files were not fully read, so arrows may be missing; reforge scan lists them');
  deliver(format === 'dot' ? toDot(diagramOf(picture, level ?? 'file')) : mermaidOf(picture, level), output);
}

/** Unless a level is named, the finest that Mermaid will draw. */
function mermaidOf(picture: Picture, named: DiagramLevel | undefined): string[] {
  const level = named ?? DIAGRAM_LEVELS.find((it) => fitsMermaid(diagramOf(picture, it))) ?? 'community';
  const diagram = diagramOf(picture, level);
  if (!fitsMermaid(diagram)) warn('this is more than Mermaid draws by default; try --min-degree, or a subfolder');
  else if (!named && level !== 'file') warn(`the files are too many for Mermaid, so each box is a ${level}`);
  return toMermaid(diagram);
}
