// Turns a bundler's glob into a specifier with no syntax but `*`, `**` and braces, which matches at least as much.

const GROUP = /[!@+*?]?\([^()/]*\)|\[[^\]/]*\]|\?/g;

export function widenedGlob(glob: string): string {
  const rooted = glob.startsWith('**') ? `/${glob}` : glob;
  const plain = rooted.replace(GROUP, '*');
  // Without a star, a specifier is taken for a plain path.
  const starred = plain.includes('*') ? plain : plain.replace(/\{[^{}/]*\}/g, '*');
  const unknown = starred.search(starred.includes('*') ? /[!()[\]|\\]/ : /[!()[\]|\\{]/);
  return unknown < 0 ? starred : `${starred.slice(0, starred.lastIndexOf('/', unknown) + 1)}**/*`;
}
