// The builds and tests that ran on a change.
import type { RefactorResult } from '@reforge/workflows/internal';
import { place, type Row } from './layout.ts';

const ENDINGS = {
  passed: 'passed',
  failed: 'no new failure',
  no_tests: 'ran no tests',
  not_started: 'does not start',
  not_installed: 'not installed',
  timed_out: 'timed out',
  cancelled: 'cancelled',
};

export function checkRows(checks: RefactorResult['checks'] = []): Row[] {
  return checks.map(({ command, folder, result }) => ({ cells: [place(folder), `${command}: ${ENDINGS[result]}`] }));
}
