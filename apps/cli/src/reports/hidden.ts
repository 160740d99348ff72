// What a scan left out of its lists, and how to see it.
import { withCommas } from '@reforge/host/internal';
import type { ScanResult } from '@reforge/workflows/internal';
import type { Paint } from '../terminal.ts';
import { renderRows } from './layout.ts';

export function hiddenFindings({ hidden }: ScanResult['summary'], paint: Paint): string[] {
  const { tests, conventions, other_projects } = hidden.duplicates;
  const counts: [number, string][] = [
    [hidden.public_api, "symbols of a library's API that it never uses itself; see --min-confidence low"],
    [hidden.only_tests, 'symbols that only tests use; see --min-confidence low'],
    [tests, 'duplicates in tests; see --tests'],
    [conventions, 'rows of functions of one shape, which merging would not shorten'],
    [other_projects, 'duplicates whose other copies are in other projects'],
    [hidden.copied_files, 'files of copied libraries'],
  ];
  const rows = counts.filter(([count]) => count > 0).map(([count, what]) => ({ cells: [withCommas(count), what] }));
  return rows.length > 0 ? ['', paint('bold', 'Hidden'), ...renderRows(rows, paint)] : [];
}
