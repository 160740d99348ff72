// `reforge report`.
import { surveyRepo, toArchitectureReport } from '@reforge/workflows/internal';
import { deliver } from '../deliver.ts';
import { withProgressBar } from '../progress-bar.ts';

interface ReportFlags {
  limit: number;
  output?: string;
  config?: string;
}

export async function report(folder: string, { limit, output, config }: ReportFlags): Promise<void> {
  const survey = await withProgressBar((onProgress) =>
    surveyRepo(folder, { limit }, { configFile: config, onProgress }),
  );
  deliver(toArchitectureReport(survey, limit), output);
}
