/** A small Maven application: its pom.xml, with `extra` inside, and its Java classes by their names below `shop`. */
export function mavenApp(classes, { dependencies = [], extra = '', files = {} } = {}) {
  const declared = dependencies.map((it) =>
    it.replace(/(.*):(.*)/, '<dependency><groupId>$1</groupId><artifactId>$2</artifactId></dependency>'),
  );
  const sources = Object.entries({ Main: 'class Main { public static void main(String[] args) {} }', ...classes }).map(
    ([name, code]) => [`shop/${name}.java`, `package ${['shop', ...name.split('/').slice(0, -1)].join('.')};\n${code}`],
  );
  return {
    'pom.xml': `<project><groupId>shop</groupId><artifactId>shop</artifactId><dependencies>${declared.join('')}</dependencies>${extra}</project>`,
    ...Object.fromEntries(sources),
    ...files,
  };
}

/** A main class that runs `body`. */
export function main(body, imports = '') {
  return `${imports} public class Main { public static void main(String[] args) throws Exception { ${body} } }`;
}
