// What tests are called in Rust.
import { hasDecorator, SUPPORT_PATH, type Testing } from '../contract/testing.ts';

export const testing: Testing = {
  isTest: (path) => /(?:^|\/)(?:tests|benches)\/|(?:^|\/|_)tests\.rs$/.test(path),
  marksInlineTest: ({ name, kind, decorators }) =>
    decorators.some((it) => /(?:^|::)test$|^cfg\(test\)$/.test(it)) || (kind === 'module' && /^tests?$/.test(name)),
  // A macro may write the tests, so a file is taken to hold some unless its name says otherwise.
  holdsTests: (file, stem) =>
    hasDecorator(file, /test$/) || /[_-](?:test|spec)$/.test(stem) || !SUPPORT_PATH.test(file.path),
  affix: /^tests?(?:$|[_-])|[_-](?:tests?|spec)$/,
  loadsFolder: false,
  loadedBefore: () => [],
  mocks: undefined,
  suitePath: undefined,
  filesOfTest: () => undefined,
};
