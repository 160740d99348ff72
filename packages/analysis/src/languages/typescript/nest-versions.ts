// The segment that Nest puts before a route's path when versions are told apart by the URL.
import type { CallTerm } from '@reforge/parser/internal';
import type { Tracer } from '../../graph/tracing/tracer.ts';
import type { Traced } from '../../graph/tracing/values.ts';
import type { AnnotationFramework } from '../contract/services.ts';

export const versioning: NonNullable<AnnotationFramework['versioning']> = {
  call: 'enableVersioning',
  segmentsOf(tracer, { file: home, call: setup }, file, annotations) {
    const setting = (name: string) => tracer.option(setup, { file: home }, [name]);
    // A header or a media type leaves the path as it is.
    if (setting('type').some((it) => !isNamed(it, 'URI'))) return [''];
    const versionIn = (call: CallTerm) =>
      call.name === 'Version'
        ? tracer.trace(call.args[0], { file })
        : call.name === 'Controller'
          ? tracer.option(call, { file }, ['version'])
          : [];
    const versions = [...annotations.map(versionIn), setting('defaultVersion')].find((it) => it.length > 0) ?? [];
    const prefix = prefixOf(tracer, setting('prefix'));
    const segments = tracer
      .items(versions)
      .map((it) => (isNamed(it, 'VERSION_NEUTRAL') ? '' : prefix + tracer.spell([it])[0]));
    return segments.length > 0 ? segments : [''];
  },
};

/** The only value that is no text is `false`. */
function prefixOf(tracer: Tracer, given: Traced[]): string {
  if (given.length === 0) return 'v';
  return given[0]!.kind === 'opaque' && !given[0]!.name ? '' : tracer.spell(given)[0]!;
}

function isNamed(value: Traced, name: string): boolean {
  return value.kind === 'opaque' && value.name === name;
}
