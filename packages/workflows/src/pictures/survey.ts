// All that an architecture report says: layers, communities, hotspots, findings and health.
import path from 'node:path';
import * as analysis from '@reforge/analysis/internal';
import { ReforgeError } from '@reforge/host/internal';
import { reading } from '../reading.ts';
import { type HealthTrend, healthTrend } from './health-trend.ts';

interface SurveyOptions extends analysis.AnalysisOptions {
  /** Of the communities, and of each list of hotspots; 0 for all. Default: 10. */
  limit?: number | undefined;
}

/** All that an architecture report is written from. */
export interface Survey extends analysis.FindingList {
  /** Of the root folder. */
  name: string;
  architecture: analysis.Architecture;
  communities: analysis.CommunityList;
  /** `churn` is absent where there is no history. */
  hotspots: { files: analysis.Hotspots; symbols: analysis.Hotspots; churn?: analysis.Hotspots };
  health: HealthTrend;
}

/** Saves nothing. */
export const surveyRepo = reading(async (root: string, { limit = 10, ...options }: SurveyOptions): Promise<Survey> => {
  const listed = { ...options, limit: limit === 0 ? Number.MAX_SAFE_INTEGER : limit };
  const findings = await analysis.listFindings(root, options);
  const churn = await analysis.findHotspots(root, { ...listed, metric: 'churn' }).catch((error) => {
    if (!(error instanceof ReforgeError && error.code === 'NO_HISTORY')) throw error;
  });
  return {
    ...findings,
    name: path.basename(root),
    architecture: await analysis.inferArchitecture(root, options),
    communities: await analysis.listCommunities(root, listed),
    hotspots: {
      files: await analysis.findHotspots(root, { ...listed, metric: 'in_degree' }),
      symbols: await analysis.findHotspots(root, { ...listed, metric: 'in_degree', level: 'symbol' }),
      ...(churn && { churn }),
    },
    health: await healthTrend(root, options),
  };
});
