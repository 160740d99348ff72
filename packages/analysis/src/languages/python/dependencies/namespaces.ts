// Distributions that share a top package, such as `google`, and are told apart by the rest of their names.
import { words } from '../../../graph/framework-rule.ts';
import { stringsIn } from '../../../graph/mentioned-names.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import { importNamesOf } from '../import-names.ts';
import { normalName } from '../requirements.ts';
import { modulePath } from './distributions.ts';

const NAMESPACE = /^(?:google|azure|zope|jaraco|backports|oslo|repoze|snowflake|databricks|aws-cdk|llama-index)-(?=.)/;
/** The other parts of a namespace need these, or pick them up if they are installed. */
const SHARED =
  /^(?:api-core|cloud-core|auth(?:-httplib2)?|core|common|lib|interface|cloud-bigquery-storage|sqlalchemy)$/;
const FILLERS = new Set(words('cloud python py sdk client api'));
const OTHER_MODULES: Record<string, string> = { 'google-cloud-aiplatform': 'vertexai' };

export function isNamespacePart(distribution: string): boolean {
  const name = normalName(distribution);
  return NAMESPACE.test(name) && !SHARED.test(name.replace(NAMESPACE, ''));
}

/** The modules that files import or have in dotted strings, without dots and underscores. */
export function modulesNamedIn(files: readonly SourceFile[]): string[] {
  const named = files.flatMap(({ facts }) => [
    ...facts.imports.map((it) => modulePath(it).join('')),
    ...stringsIn(facts).filter((it) => it.includes('.') && !it.includes('-')),
  ]);
  return [...new Set(named.map(squeezed))];
}

/** `google-cloud-secret-manager` is `google.cloud.secretmanager_v1`. */
export function isNamespacePartUsed(distribution: string, modules: readonly string[]): boolean {
  const name = normalName(distribution);
  const top = squeezed(NAMESPACE.exec(name)![0]);
  const parts = name
    .replace(NAMESPACE, '')
    .split('-')
    .filter((it) => !FILLERS.has(it));
  const whole = [...importNamesOf(name), OTHER_MODULES[name] ?? name].map(squeezed);
  return modules.some(
    (it) =>
      whole.some((start) => it.startsWith(start)) || (it.startsWith(top) && parts.every((part) => it.includes(part))),
  );
}

function squeezed(name: string): string {
  return name.toLowerCase().replace(/[._-]/g, '');
}
