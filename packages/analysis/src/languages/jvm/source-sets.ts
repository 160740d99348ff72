// Source sets, as the folder after `src` names them.

export const BUILD_LOGIC = /(?:^|\/)(?:buildSrc|build-logic|build-conventions)(?:\/|$)/;
const SOURCE_SET = /(?:^|\/)src\/([^/]+)\/(?:java|kotlin|scala|groovy)[^/]*\//;
const TEST_SET = /^test|Tests?(?![a-z])|[-_]tests?$|^(?:it|itest|jmh)$/;
/** For layouts without source sets. */
const TEST_FILE = /(?:^|\/)(?:tests?|javatests|[a-z]+Test)\/|(?:Tests?|[a-z]IT|Spec)\.(?:java|kt)$/;

/** Empty outside the standard layout. */
export function sourceSetOf(path: string): string {
  return SOURCE_SET.exec(path)?.[1] ?? '';
}

export function isTest(path: string): boolean {
  const sourceSet = sourceSetOf(path);
  return sourceSet ? TEST_SET.test(sourceSet) : TEST_FILE.test(path);
}

export function isScript(path: string): boolean {
  return path.endsWith('.kts');
}
