// What stands in for a compiler in Python: its own parser and symbol tables, and a check that each name is defined.
import fs from 'node:fs';
import path from 'node:path';
import { type Driver, jsonLines } from '../../toolchain/driver.ts';
import type { Diagnostic } from '../../toolchain/report.ts';
import type { StandIn, UntestedChange } from '../../toolchain/toolchain.ts';
import { inProject } from './interpreter.ts';

const MODULE = 'reforge_names';

/** It imports none of the project's code. It is text, so that no bundler has a file to carry. */
const SCRIPT = `
import sys
del sys.path[0]
import ast, builtins, functools, json, os, symtable, tokenize

IMPLICIT = set(dir(builtins)) | {"__file__", "__path__", "__builtins__", "__class__", "__module__", "__qualname__"}

@functools.lru_cache(maxsize=None)
def read(file):
    with tokenize.open(file) as source:
        text = source.read()
    tree, tables = ast.parse(text, file), [symtable.symtable(text, file, "exec")]
    for table in tables:
        tables.extend(table.get_children())
    symbols = [(it, table is tables[0] or it.is_declared_global()) for table in tables for it in table.get_symbols()]
    bound = {it.get_name() for it, is_top in symbols if is_top and (it.is_assigned() or it.is_imported())}
    used = {it.get_name() for it, is_top in symbols if it.is_referenced() and (is_top or it.is_global())}
    is_open = any(isinstance(it, ast.alias) and it.name == "*" for it in ast.walk(tree))
    return tree, bound, set() if is_open else used - bound - IMPLICIT, is_open or "__getattr__" in bound

def module_at(stem):
    candidates = [os.path.join(stem, "__init__.py"), stem + ".py", stem + ".pyi", stem]
    return next((it for it in candidates if (os.path.isdir(it) if it == stem else os.path.isfile(it))), None)

def find(file, name, level):
    folders = [os.path.dirname(file)]
    while folders[-1]:
        folders.append(os.path.dirname(folders[-1]))
    outside = [it for it in folders if not os.path.isfile(os.path.join(it, "__init__.py")) or not it]
    roots = folders[level - 1:level] if level else [os.path.join(it, src) for it in outside for src in ("", "src")]
    found = (module_at(os.path.join(root, *name.split("."))) for root in roots)
    # A mere folder may be named like an installed package.
    return next((it for it in found if it and os.path.isfile(it)), None)

def lacks(module, name):
    try:
        _, bound, _, is_open = read(module)
    except (SyntaxError, ValueError):
        return False
    is_submodule = module.endswith("__init__.py") and module_at(os.path.join(os.path.dirname(module), name))
    return not (is_open or is_submodule or name in bound or name == "*" or name.startswith("__"))

def faults(file):
    tree, _, undefined, _ = read(file)
    nodes, modules = list(ast.walk(tree)), {}
    for node in nodes:
        if isinstance(node, ast.Name) and node.id in undefined:
            yield node, "undefined name " + node.id
        elif isinstance(node, ast.Import):
            modules.update({it.asname or it.name: find(file, it.name, 0) for it in node.names})
        elif isinstance(node, ast.ImportFrom):
            module = find(file, node.module or "", node.level)
            for it in node.names:
                modules[it.asname or it.name] = find(file, ".".join(filter(None, [node.module, it.name])), node.level)
                if module and lacks(module, it.name):
                    yield node, "cannot import name " + it.name
    rebound = {it.arg for it in nodes if isinstance(it, ast.arg)}
    rebound |= {it.id for it in nodes if isinstance(it, ast.Name) and isinstance(it.ctx, ast.Store)}
    for node in nodes:
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load) and isinstance(node.value, ast.Name):
            module = node.value.id not in rebound and modules.get(node.value.id)
            if module and not module.endswith("__init__.py") and lacks(module, node.attr):
                yield node, "module %s has no attribute %s" % (node.value.id, node.attr)

failed = False
for file in filter(os.path.isfile, json.load(open(os.path.join(os.path.dirname(__file__), "files.json"), "rb"))):
    try:
        errors = [(node.lineno, message) for node, message in faults(file)]
        print(json.dumps({"checked": file}))
    except (SyntaxError, ValueError) as error:
        errors = [(getattr(error, "lineno", None) or 1, getattr(error, "msg", str(error)))]
    for line, message in errors:
        failed = True
        print(json.dumps({"file": file, "line": line, "message": message}))
sys.exit(failed)
`;

export function nameCheckFor(root: string, change: UntestedChange): StandIn[] {
  const isPython = (file: string) => file.endsWith('.py');
  if (!change.files.some(isPython)) return [];
  const files = change.withUsers().filter(isPython);
  return [{ ...inProject(root, { argv: ['python', '-m', MODULE], folder: '.', files }), kind: 'compiler' }];
}

export const NAME_CHECK: Driver = {
  starts: new RegExp(`^python -m ${MODULE}$`),
  isCompiler: true,
  prepare({ scratch, files }) {
    fs.writeFileSync(path.join(scratch, `${MODULE}.py`), SCRIPT);
    fs.writeFileSync(path.join(scratch, 'files.json'), JSON.stringify(files));
    return { env: { PYTHONPATH: scratch } };
  },
  read(_call, { output }) {
    const lines = jsonLines<Diagnostic | { checked: string }>(output);
    const events = lines.filter((it) => typeof it !== 'string');
    const diagnostics = events.filter((it) => 'file' in it);
    return {
      diagnostics,
      isFullyCompiled: events.length > 0 && !output.includes('Traceback (most recent call last)'),
      compiledFiles: events.flatMap((it) => ('checked' in it ? it.checked : [])),
      output: [
        ...diagnostics.map(({ file, line, message }) => `${file}:${line}: ${message}\n`),
        ...lines.filter((it) => typeof it === 'string'),
      ].join(''),
    };
  },
};
