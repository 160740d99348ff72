// Reads JUnit XML, which pytest, Maven, Gradle, Bun and Deno write.
import { attempt } from '@reforge/host/internal';
import type { TestCase } from './report.ts';

interface Element {
  testsuites?: Element[];
  testsuite?: Element[];
  testcase?: Element[];
  failure?: Element[];
  error?: Element[];
  skipped?: Element[];
  attributes?: CaseAttributes & { message?: string };
}

export interface CaseAttributes {
  name?: string;
  classname?: string;
  file?: string;
}

/** Undefined if there is no report, or it is cut off. */
export async function readJUnit(
  xml: string | undefined,
  identify: (attributes: CaseAttributes) => Pick<TestCase, 'suite' | 'name'>,
): Promise<TestCase[] | undefined> {
  if (!xml) return undefined;
  const { XMLParser } = await import('fast-xml-parser');
  const parser = new XMLParser({
    ignoreAttributes: false,
    attributesGroupName: 'attributes',
    attributeNamePrefix: '',
    htmlEntities: true,
    // What tests print can be most of the file.
    stopNodes: ['*.system-out', '*.system-err', '*.failure', '*.error'],
    isArray: (_name, _path, _isLeaf, isAttribute) => !isAttribute,
  });
  const casesIn = ({ testsuites = [], testsuite = [], testcase = [] }: Element): Element[] => [
    ...testcase,
    ...[...testsuites, ...testsuite].flatMap(casesIn),
  ];
  return attempt(() => casesIn(parser.parse(xml)))?.map(({ attributes = {}, failure, error, skipped }): TestCase => {
    const faults = failure ?? error;
    if (faults) return { ...identify(attributes), status: 'failed', message: faults[0]?.attributes?.message ?? '' };
    return { ...identify(attributes), status: skipped ? 'skipped' : 'passed' };
  });
}
