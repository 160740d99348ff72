// Source sets, as the folder after `src` names them.

export const BUILD_LOGIC = /(?:^|\/)(?:buildSrc|build-logic|build-conventions)(?:\/|$)/;
const SOURCE_SET = /(?:^|\/)src\/([^/]+)\/(?:java|kotlin|scala|groovy)[^/]*\//;

/** Empty outside the standard layout. */
export function sourceSetOf(path: string): string {
  return SOURCE_SET.exec(path)?.[1] ?? '';
}

export function isScript(path: string): boolean {
  return path.endsWith('.kts');
}
