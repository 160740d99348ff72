// All that a picture of a repository shows: its map, its findings and its health.
import path from 'node:path';
import { type CodeMap, type Finding, listFindings, type MapOptions, mapRepo } from '@reforge/analysis/internal';
import type { Remarks } from '../context.ts';
import { reading } from '../reading.ts';
import { type HealthTrend, healthTrend } from './health-trend.ts';

/** A repository's graph, findings and score. */
export interface Picture extends CodeMap {
  /** Of the root folder. */
  name: string;
  findings: Finding[];
  health: HealthTrend;
}

/** A picture as it is written to a file. The first key marks it as Reforge's own, and gives the format's version. */
export type PortablePicture = { reforge_graph: 1 } & Omit<Picture, 'root'>;

export const pictureRepo = reading(async (root: string, options: MapOptions): Promise<Picture> => {
  const map = await mapRepo(root, options);
  const { findings } = await listFindings(root, options);
  return { name: path.basename(root), ...map, findings, health: await healthTrend(root, options) };
});

/** Without what describes the machine or the call, so that the same code always gives the same file. */
export function portable(picture: Picture & Remarks): PortablePicture {
  const { root: _root, warnings: _warnings, pending_patch: _patch, ...rest } = picture;
  return { reforge_graph: 1, ...rest };
}
