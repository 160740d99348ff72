// Programs that load no project's code by convention.
export function isSystemProgram(name: string): boolean {
  return name === 'git';
}
