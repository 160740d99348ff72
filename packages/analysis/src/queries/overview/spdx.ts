// Names a licence by its SPDX id, from phrases that only its text has.

/** All phrases of a row must occur. A licence that extends another comes before it. */
const LICENCES: [id: string, ...phrases: string[]][] = [
  ['BUSL-1.1', 'business source license 1 1'],
  ['SSPL-1.0', 'server side public license version 1'],
  ['Elastic-2.0', 'elastic license 2 0'],
  ['MPL-2.0', 'mozilla public license version 2 0'],
  ['EPL-2.0', 'eclipse public license v 2 0'],
  ['EPL-1.0', 'eclipse public license v 1 0'],
  ['AGPL-3.0', 'gnu affero general public license version 3 19 november 2007'],
  ['LGPL-3.0', 'gnu lesser general public license version 3 29 june 2007'],
  ['LGPL-2.1', 'gnu lesser general public license version 2 1 february 1999'],
  ['GPL-3.0', 'gnu general public license version 3 29 june 2007'],
  ['GPL-2.0', 'gnu general public license version 2 june 1991'],
  ['Apache-2.0', 'apache license version 2 0'],
  ['BSL-1.0', 'boost software license version 1 0'],
  ['MIT', 'permission is hereby granted free of charge', 'shall be included in all copies'],
  ['BSD-4-Clause', 'redistribution and use in source and binary forms', 'all advertising materials'],
  ['BSD-3-Clause', 'redistribution and use in source and binary forms', 'endorse or promote'],
  ['BSD-2-Clause', 'redistribution and use in source and binary forms'],
  ['ISC', 'distribute this software for any purpose with or without fee', 'appear in all copies'],
  ['Unlicense', 'free and unencumbered software released into the public domain'],
  ['CC0-1.0', 'cc0 1 0 universal'],
];
/** Riders that turn a known licence into another. */
const RESTRICTED = /commons clause|good not evil/;

export const LICENCE_FILE = /^(?:(?:un)?licen[cs]e|copying)(?:[.-][\w.-]+)?$/i;

/** Undefined for a text that is not known. */
export function licenceOf(text: string): string | undefined {
  const words = text.toLowerCase().replace(/[^a-z\d]+/g, ' ');
  if (RESTRICTED.test(words)) return undefined;
  const found = LICENCES.filter(([, ...phrases]) => phrases.every((it) => words.includes(it)));
  // The licences of bundled code follow the project's own.
  return found.sort((a, b) => words.indexOf(a[1]!) - words.indexOf(b[1]!))[0]?.[0];
}
