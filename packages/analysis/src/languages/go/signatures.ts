// Changing a signature in Go.
import { POSITIONAL_ONLY, type SignatureRules } from '../contract/signatures.ts';

const RULES: SignatureRules = {
  ...POSITIONAL_ONLY,
  sharesTypes: true,
  unpacksResults: true,
  needsLastComma: true,
  // Either all parameters have names, or none has.
  write: ({ name, type }, { others }) => type && (others.some((it) => it.name === '') ? type : `${name} ${type}`),
  plainDecorators: /^(?!export$|wasm|linkname$)/,
  rejectsUnused: (_graph, _file, what) => what === 'variable',
  whyFixed({ program }, symbol) {
    const { kind, end, signatureEnd } = program.definition(symbol);
    return kind === 'function' && signatureEnd === end ? 'is implemented in another language' : undefined;
  },
};

export const signatures = () => RULES;
