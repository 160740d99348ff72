// Imports that are wrong or needless as rows, in the scan's own ranking.
import type { ScanResult } from '@reforge/workflows/internal';
import { place, type Section } from './layout.ts';

export function boundaryViolations({ boundary_violations = [] }: ScanResult): Section {
  const rows = boundary_violations.map((it) => ({ cells: [place(it.file, it.line), `${it.import}: ${it.rule}`] }));
  return { title: 'Imports against the layers', rows };
}

export function undeclaredDependencies({ undeclared_dependencies = [] }: ScanResult): Section {
  const rows = undeclared_dependencies.map((it) => ({
    cells: [place(it.file, it.line), `${it.name} is not in ${it.manifest}`],
  }));
  return { title: 'Undeclared dependencies', rows };
}

export function unusedImports({ unused_imports = [] }: ScanResult): Section {
  return { title: 'Unused imports', rows: unused_imports.map((it) => ({ cells: [place(it.file, it.line), it.name] })) };
}
